//! A handout as one Markdown file. Pictures are text in code blocks.

use super::{Block, Sheet};
use crate::export::harmless::harmless;
use crate::export::text;

/// Markdown has no page break, but what prints it usually passes HTML through.
const PAGE_BREAK: &str = r#"<div style="break-before: page"></div>"#;

pub fn document(title: &str, body: &str) -> String {
    let (one, two) = (format!("{PAGE_BREAK}\n"), format!("{PAGE_BREAK}\n\n{PAGE_BREAK}\n"));
    format!("# {}\n{}", prose(title), body.replace(&two, &one))
}

pub fn block(block: &Block) -> String {
    let parts = match block {
        Block::Heading(text) => vec![format!("## {}", prose(text))],
        Block::Appendix(text) => vec![PAGE_BREAK.to_owned(), format!("## {}", prose(text))],
        Block::Paragraph(text) => vec![prose(text)],
        Block::Transcript(lines) => {
            vec![fenced(&String::from_iter(lines.iter().map(|(_, line)| harmless(line) + "\n")))]
        }
        Block::Picture { picture, caption } => {
            [fenced(&text(picture))].into_iter().chain(caption.as_deref().map(prose)).collect()
        }
        Block::Exercise(sheet) => exercise(sheet),
        Block::Reference { title, text } => {
            vec![format!("### {}", prose(title)), format!("> {}", prose(text))]
        }
        Block::Answer(text) => vec![prose(text)],
    };
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}\n")).collect()
}

fn exercise(sheet: &Sheet) -> Vec<String> {
    let choices =
        sheet.choices.iter().map(|(label, choice)| format!("- **{label})** {}", prose(choice)));
    let rules = sheet.rules.iter().map(|rule| format!("- {}", prose(rule)));
    vec![
        format!("### {}", prose(&sheet.title)),
        prose(&sheet.text),
        sheet.picture.as_ref().map(|picture| fenced(&text(picture))).unwrap_or_default(),
        Vec::from_iter(choices.chain(rules)).join("\n"),
        format!("*{}*", prose(&sheet.footnote)),
        PAGE_BREAK.to_owned(),
    ]
}

/// More backticks than `text` has in a row, so that nothing in it can end its code.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn fenced(lines: &str) -> String {
    let fence = backticks(lines, 3);
    format!("{fence}text\n{lines}{fence}")
}

/// One line of text. A word that some kind of Markdown would act on is set as code. Backslashes
/// would hide it from a search of the file, and would not stop an address from becoming a link.
fn prose(text: &str) -> String {
    let text = harmless(text);
    let words = text.split_whitespace().enumerate().map(|(index, word)| {
        let core = word.trim_end_matches([',', '.', ';', ':', '?', '!']);
        let opens_block = index == 0 && opens_block(word);
        if !opens_block && is_plain(word) {
            return word.to_owned();
        }
        let (code, after) = word.split_at(if core.is_empty() { word.len() } else { core.len() });
        let (ticks, pad) = (backticks(code, 1), if code.contains('`') { " " } else { "" });
        format!("{ticks}{pad}{code}{pad}{ticks}{after}")
    });
    Vec::from_iter(words).join(" ")
}

/// Whether the word, at the start of a line, would begin a list, a rule or the like.
fn opens_block(word: &str) -> bool {
    let is_numbering =
        word.trim_start_matches(|first: char| first.is_ascii_digit()).starts_with(['.', ')']);
    is_numbering || word.starts_with(['-', '+', '=', ':', '!', '%'])
}

fn is_plain(word: &str) -> bool {
    let characters: Vec<char> = word.chars().collect();
    let is = |at: Option<usize>, test: fn(char) -> bool| {
        at.and_then(|at| characters.get(at)).is_some_and(|&character| test(character))
    };
    let is_harmless = |(at, &character): (usize, &char)| match character {
        '_' => [at.checked_sub(1), Some(at + 1)]
            .iter()
            .all(|&beside| is(beside, char::is_alphanumeric)),
        // As in example.com.
        '.' => !(is(Some(at + 1), char::is_alphabetic) && is(Some(at + 2), char::is_alphabetic)),
        _ => !character.is_ascii_punctuation() || ",;:?!'\"()%/-+=".contains(character),
    };
    // Two colons may name an emoji.
    characters.iter().enumerate().all(is_harmless)
        && word.matches(':').count() < 2
        && !["//", "www."].iter().any(|start| word.to_lowercase().contains(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_sentences_are_left_alone() {
        let sentence = "It's O(1): used_memory counts user:7, 50% + 1.5 (e.g. \"한글\")?";
        assert_eq!(prose(sentence), sentence);
    }

    #[test]
    fn whatever_markdown_would_act_on_becomes_code() {
        for word in [
            "<script>", "[a](b)", "![a](b)", "http://a", "www.1", "a.com", "a@b", "*a*", "_a_",
            "&lt", "#", "\\", "~~a~~", "$x$", "a|b", ":a:b", "{=html}",
        ] {
            assert_eq!(prose(&format!("See {word}.")), format!("See `{word}`."));
        }
        assert_eq!(prose("a `b``"), "a ``` `b`` ```");
        for (line, written) in
            [("- a", "`-` a"), ("1. a", "`1`. a"), ("    ---", "`---`"), ("a\n# b", "`a␊#` b")]
        {
            assert_eq!(prose(line), written);
        }
    }

    #[test]
    fn nothing_inside_a_code_block_can_end_it() {
        assert_eq!(fenced("````\n"), "`````text\n````\n`````");
    }
}
