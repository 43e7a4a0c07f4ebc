//! The words of the page's own controls.

use serde_json::{Map, Value, json};

use crate::practice::TOPICS;
use crate::words::{Language, Message, msg};

/// Each under the name by which the page asks for it.
const LABELS: &[(&str, Message)] = &[
    ("tour", msg!("page-tour")),
    ("lessons", msg!("page-lessons")),
    ("practice", msg!("page-practice")),
    ("back", msg!("page-back")),
    ("next", msg!("page-next")),
    ("escape", msg!("page-escape")),
    ("panels", msg!("page-panels")),
    ("leave", msg!("page-leave")),
    ("answers", msg!("page-answers")),
    ("share", msg!("page-share")),
    ("smaller", msg!("page-smaller")),
    ("larger", msg!("page-larger")),
    ("more", msg!("page-more")),
    ("open", msg!("page-open")),
    ("save", msg!("page-save")),
    ("keys", msg!("page-keys")),
    ("full-screen", msg!("page-full-screen")),
    ("start-over", msg!("page-start-over")),
    ("notices", msg!("page-notices")),
    ("close", msg!("page-close")),
    ("prompt", msg!("page-prompt")),
    ("drop", msg!("page-drop")),
    ("practice-about", msg!("page-practice-about")),
    ("share-about", msg!("page-share-about")),
    ("share-language", msg!("page-share-language")),
    ("copy", msg!("page-copy")),
    ("copied", msg!("page-copied")),
    ("copy-refused", msg!("page-copy-refused")),
    ("answers-about", msg!("page-answers-about")),
    ("student", msg!("page-student")),
    ("download", msg!("page-download")),
    ("start-over-about", msg!("page-start-over-about")),
    ("forget-session", msg!("page-forget-session")),
    ("forget-all", msg!("page-forget-all")),
    ("link-damaged", msg!("page-link-damaged")),
    ("file-unreadable", msg!("page-file-unreadable")),
    ("not-stored", msg!("page-not-stored")),
    ("crashed", msg!("page-crashed")),
    ("cannot-start", msg!("page-cannot-start")),
    ("slow-start", msg!("page-slow-start")),
];

/// What the page refuses before it reaches us.
pub struct PageLimits {
    link_characters: u64,
    script_bytes: u64,
}

impl PageLimits {
    pub fn new(limits: &Value) -> Self {
        let [link_characters, script_bytes] =
            ["linkCharacters", "scriptBytes"].map(|name| limits[name].as_u64().unwrap_or_default());
        Self { link_characters, script_bytes }
    }
}

/// In the present language.
pub fn labels(limits: &PageLimits) -> Value {
    let limits = [
        ("link-too-long", msg!("page-link-too-long", most = limits.link_characters)),
        ("script-too-large", msg!("page-script-too-large", mebibytes = limits.script_bytes >> 20)),
    ];
    let words: Map<String, Value> = (LABELS.iter().chain(&limits))
        .map(|(name, message)| ((*name).to_owned(), message.to_string().into()))
        .collect();
    let topics =
        TOPICS.iter().map(|it| json!({ "name": it.name, "summary": it.summary.to_string() }));
    let languages = Language::ALL.map(|it| json!({ "code": it.code(), "name": it.own_name() }));
    json!({
        "type": "labels",
        "language": Language::current().code(),
        "languages": languages,
        "words": words,
        "topics": Vec::from_iter(topics),
    })
}
