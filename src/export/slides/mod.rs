//! A numbered set of pictures, which appears whole or not at all.
//!
//! The pictures gather in a temporary folder, and are moved into place at the end. A ledger beside
//! them has the hash of each. By it, a later run knows which files it may replace or remove: those
//! that keyglass wrote and nobody has changed.

mod pattern;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use ratatui::buffer::Buffer;
use tempfile::TempDir;

pub use self::pattern::Pattern;
use super::error::unwritable;
use super::{Camera, ExportError, MAX_BYTES};
use crate::words::msg;

const LEDGER: &str = ".keyglass-slides";

/// Each file's hash, by its name.
type Ledger = BTreeMap<String, String>;

pub struct Slides {
    pattern: Pattern,
    camera: Camera,
    drafts: TempDir,
    earlier: Ledger,
    hashes: Vec<String>,
    bytes: u64,
}

/// What a finished set did to its folder.
pub struct SlideCount {
    pub written: usize,
    /// Those of an earlier, longer set.
    pub removed: usize,
    /// Files that are named like slides of this set, but are not ours to remove.
    pub strangers: Vec<PathBuf>,
}

fn hash_of(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

/// `None` for a link, a folder, or anything else that cannot be a slide.
fn hash_of_file(path: &Path) -> Option<String> {
    fs::symlink_metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_BYTES)?;
    let (mut file, mut hash, mut piece) =
        (File::open(path).ok()?, sha1_smol::Sha1::new(), [0; 8192]);
    loop {
        match file.read(&mut piece).ok()? {
            0 => return Some(hash.digest().to_string()),
            length => hash.update(&piece[..length]),
        }
    }
}

fn exists(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// A ledger that is missing or damaged claims nothing, so no file is lost by it.
fn read_ledger(folder: &Path) -> Ledger {
    let bytes = fs::read(folder.join(LEDGER)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

impl Slides {
    pub fn create(pattern: Pattern, camera: Camera) -> Result<Self, ExportError> {
        let start = || {
            let folder = std::path::absolute(Path::new(".").join(&pattern.folder))?;
            // A rename works only within one file system, and the folder may not exist yet.
            let nearest = folder.ancestors().find(|path| exists(path)).filter(|path| path.is_dir());
            let nearest = nearest.ok_or_else(|| {
                io::Error::new(ErrorKind::NotADirectory, msg!("slides-no-folder"))
            })?;
            tempfile::Builder::new().prefix(".keyglass-").suffix(".tmp").tempdir_in(nearest)
        };
        let drafts = start().map_err(unwritable(&pattern.path(1)))?;
        let earlier = read_ledger(&pattern.folder);
        Ok(Self { pattern, camera, drafts, earlier, hashes: Vec::new(), bytes: 0 })
    }

    /// Adds a slide, unless it is the same as the last.
    pub fn add(&mut self, buffer: &Buffer) -> Result<(), ExportError> {
        let number = self.hashes.len() + 1;
        let path = self.pattern.path(number);
        let file = self.camera.shoot(buffer).map_err(unwritable(&path))?;
        let hash = hash_of(&file);
        if self.hashes.last() == Some(&hash) {
            return Ok(());
        }
        self.hashes.push(hash);
        self.bytes += file.len() as u64;
        if self.bytes > MAX_BYTES {
            return Err(ExportError::TooManyBytes { most: MAX_BYTES });
        }
        self.check_way_is_clear(number)?;
        fs::write(self.drafts.path().join(self.pattern.name(number)), file)
            .map_err(unwritable(&path))
    }

    /// Whether nothing is lost if the file that has this number goes.
    fn is_ours(&self, number: usize) -> bool {
        let new = number.checked_sub(1).and_then(|index| self.hashes.get(index));
        let known = [self.earlier.get(&self.pattern.name(number)), new];
        hash_of_file(&self.pattern.path(number)).is_some_and(|hash| known.contains(&Some(&hash)))
    }

    fn check_way_is_clear(&self, number: usize) -> Result<(), ExportError> {
        let path = self.pattern.path(number);
        if exists(&path) && !self.is_ours(number) {
            Err(ExportError::NotOurSlide { path })
        } else {
            Ok(())
        }
    }

    /// Puts the new set in the place of the earlier one.
    pub fn finish(mut self) -> Result<SlideCount, ExportError> {
        // Rendering takes time, in which the folder may have changed.
        self.earlier = read_ledger(&self.pattern.folder);
        (1..=self.hashes.len()).try_for_each(|number| self.check_way_is_clear(number))?;
        self.replace_earlier_set().map_err(unwritable(&self.pattern.path(1)))
    }

    fn replace_earlier_set(&self) -> io::Result<SlideCount> {
        let (folder, drafts) = (Path::new(".").join(&self.pattern.folder), self.drafts.path());
        fs::create_dir_all(&folder)?;
        let mut present = Vec::new();
        for entry in fs::read_dir(&folder)? {
            present
                .extend(entry?.file_name().to_str().and_then(|name| self.pattern.number_in(name)));
        }
        present.sort_unstable();
        let (ours, strangers): (Vec<usize>, _) =
            present.into_iter().partition(|&number| self.is_ours(number));

        let written = self.hashes.len();
        let new_names = (1..=written).map(|number| self.pattern.name(number));
        let mut ledger = self.earlier.clone();
        ledger.retain(|name, _| self.pattern.number_in(name).is_none());
        ledger.extend(new_names.clone().zip(self.hashes.iter().cloned()));
        fs::write(drafts.join(LEDGER), serde_json::to_vec_pretty(&ledger)?)?;

        let aside = drafts.join("earlier");
        fs::create_dir(&aside)?;
        let old_names = ours.iter().map(|&number| self.pattern.name(number));
        let outward = old_names.map(|name| (folder.join(&name), aside.join(name)));
        let inward = new_names
            .chain([LEDGER.to_owned()])
            .map(|name| (drafts.join(&name), folder.join(name)));
        move_all(&Vec::from_iter(outward.chain(inward)))?;
        Ok(SlideCount {
            written,
            removed: ours.iter().filter(|&&number| number > written).count(),
            strangers: strangers.into_iter().map(|number| self.pattern.path(number)).collect(),
        })
    }
}

/// Makes every move or, if one fails, takes back those before it.
fn move_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        fs::rename(from, to).inspect_err(|_| {
            moves[..done].iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
        })?;
    }
    Ok(())
}
