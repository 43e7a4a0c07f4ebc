//! A file that appears complete or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::words::{Message, msg};

/// A temporary file beside its target, since a rename is atomic only within one file system.
/// Dropping it deletes the temporary file.
pub struct Destination {
    draft: NamedTempFile,
    target: PathBuf,
}

impl Destination {
    /// Fails now for whatever would make [`Self::commit`] fail later, as far as can be told.
    pub fn reserve(path: &Path) -> io::Result<Self> {
        let inherited = permissions_of_replaced_file(path)?;
        // Writing through a symbolic link should replace the file and keep the link.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target
            .parent()
            .filter(|folder| folder.is_dir())
            .ok_or_else(|| io::Error::new(ErrorKind::NotFound, msg!("file-has-no-folder")))?;
        // `File::create_new` follows the umask, where tempfile's own files are private.
        let draft = tempfile::Builder::new()
            .prefix(".keyglass-")
            .suffix(".tmp")
            .make_in(folder, |name| File::create_new(name))?;
        if let Some(permissions) = inherited {
            draft.as_file().set_permissions(permissions)?;
        }
        Ok(Self { draft, target })
    }

    /// For a file that is already whole in memory.
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let destination = Self::reserve(path)?;
        destination.draft.as_file().write_all(bytes)?;
        destination.commit()
    }

    pub fn writer(&self) -> io::Result<File> {
        self.draft.as_file().try_clone()
    }

    /// How much has been written so far.
    pub fn bytes(&self) -> io::Result<u64> {
        Ok(self.draft.as_file().metadata()?.len())
    }

    pub fn commit(self) -> io::Result<()> {
        self.draft.as_file().sync_all()?;
        self.draft.persist(self.target)?;
        Ok(())
    }
}

fn permissions_of_replaced_file(path: &Path) -> io::Result<Option<Permissions>> {
    let refuse = |kind, reason: Message| Err(io::Error::new(kind, reason));
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    if path.is_dir() || !path.as_os_str().as_encoded_bytes().ends_with(name) {
        return refuse(ErrorKind::IsADirectory, msg!("file-is-a-directory"));
    }
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => refuse(ErrorKind::InvalidInput, msg!("file-is-not-regular")),
        Ok(old) if old.permissions().readonly() => {
            refuse(ErrorKind::PermissionDenied, msg!("file-is-read-only"))
        }
        Ok(old) => Ok(Some(old.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, content: &str) {
        Destination::write(path, content.as_bytes()).unwrap();
    }

    #[test]
    fn a_path_that_cannot_be_written_is_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("folder.gif")).unwrap();
        let locked = File::create(folder.path().join("locked.gif")).unwrap();
        let mut permissions = locked.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        locked.set_permissions(permissions).unwrap();

        for (name, reason) in [
            ("folder.gif", "it names a directory"),
            ("new.gif/", "it names a directory"),
            ("missing/a.gif", "its folder does not exist"),
            ("locked.gif", "it is read-only"),
        ] {
            let error = Destination::reserve(&folder.path().join(name)).err().unwrap();
            assert_eq!(error.to_string(), reason);
        }
    }

    #[test]
    fn a_new_file_gets_ordinary_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let (ours, plain) = (folder.path().join("ours"), folder.path().join("plain"));
        write(&ours, "");
        fs::write(&plain, "").unwrap();
        let permissions = |path| fs::metadata(path).unwrap().permissions();
        assert_eq!(permissions(ours), permissions(plain));
    }

    #[cfg(unix)]
    #[test]
    fn a_symbolic_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let (link, file) = (folder.path().join("link"), folder.path().join("file"));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write(&link, "new");
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(file).unwrap(), "new");
    }
}
