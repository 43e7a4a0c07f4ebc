use std::borrow::Cow;

/// An error reply. The texts are Redis's, because clients match on them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CommandError(pub Cow<'static, str>);

impl CommandError {
    pub const SYNTAX: Self = Self::fixed("ERR syntax error");
    pub const NOT_AN_INTEGER: Self = Self::fixed("ERR value is not an integer or out of range");
    pub const NOT_A_FLOAT: Self = Self::fixed("ERR value is not a valid float");
    pub const NOT_POSITIVE: Self = Self::fixed("ERR value is out of range, must be positive");
    pub const OVERFLOW: Self = Self::fixed("ERR increment or decrement would overflow");
    pub const NO_SUCH_KEY: Self = Self::fixed("ERR no such key");
    pub const NO_SUCH_DATABASE: Self = Self::fixed("ERR DB index is out of range");
    pub const WRONG_TYPE: Self =
        Self::fixed("WRONGTYPE Operation against a key holding the wrong kind of value");
    pub const OUT_OF_MEMORY: Self =
        Self::fixed("OOM command not allowed when used memory > 'maxmemory'.");

    /// `text` starts with the error's code, such as `ERR`.
    pub const fn fixed(text: &'static str) -> Self {
        Self(Cow::Borrowed(text))
    }

    /// Line breaks become spaces, since the protocol ends an error at the first one.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self(Cow::Owned(text.as_ref().replace(['\r', '\n'], " ")))
    }

    pub fn wrong_arity(command: &str) -> Self {
        let name = super::command::wire_name(command);
        Self::new(format!("ERR wrong number of arguments for '{name}' command"))
    }

    pub fn invalid_expire_time(command: &str) -> Self {
        Self::new(format!("ERR invalid expire time in '{}' command", command.to_ascii_lowercase()))
    }

    pub fn out_of_scope(command: &str, feature: &str) -> Self {
        Self::new(format!("ERR {command} is out of scope: keyglass has no {feature}"))
    }

    /// A client's word, cut to the length at which Redis quotes it in an error.
    pub fn quoting(word: &[u8]) -> Cow<'_, str> {
        String::from_utf8_lossy(&word[..word.len().min(128)])
    }
}
