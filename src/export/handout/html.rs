//! A handout as one HTML file. Pictures are SVG inside it, so their keys can be searched for too.

use ratatui::buffer::Buffer;

use super::{Block, Sheet, Voice};
use crate::export::harmless::escaped;
use crate::export::screen::Screen;
use crate::export::{Backdrop, ExportError, Grid, Scale, svg};
use crate::words::msg;

const STYLE: &str = include_str!("handout.css");

/// The policy would stop a script or a fetch even if some text were not escaped.
pub fn document(title: &str, body: &str) -> String {
    let (language, title) = (msg!("handout-language"), escaped(title));
    format!(
        r#"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{title}</h1>
{body}</body>
</html>
"#
    )
}

fn element(tag: &str, class: &str, text: &str) -> String {
    let class = if class.is_empty() { String::new() } else { format!(r#" class="{class}""#) };
    format!("<{tag}{class}>{}</{tag}>\n", escaped(text))
}

pub fn block(block: &Block, backdrop: Backdrop) -> Result<String, ExportError> {
    Ok(match block {
        Block::Heading(text) => element("h2", "", text),
        Block::Appendix(text) => element("h2", "appendix", text),
        Block::Paragraph(text) => element("p", "", text),
        Block::Transcript(lines) => {
            format!("<pre>{}</pre>\n", String::from_iter(lines.iter().map(line)))
        }
        Block::Picture { picture, caption } => figure(picture, caption.as_deref(), backdrop)?,
        Block::Exercise(sheet) => exercise(sheet, backdrop)?,
        Block::Reference { title, text } => element("h3", "", title) + &element("p", "again", text),
        Block::Answer(text) => element("p", "answer", text),
    })
}

fn line((voice, text): &(Voice, String)) -> String {
    match voice {
        Voice::Command => element("kbd", "", text),
        Voice::Reply => element("samp", "", text),
        Voice::Error => element("samp", "error", text),
        Voice::Remark => element("samp", "remark", text),
    }
}

fn figure(
    picture: &Buffer,
    caption: Option<&str>,
    backdrop: Backdrop,
) -> Result<String, ExportError> {
    let (screen, mut drawing) = (Screen::of(picture), Vec::new());
    let grid = Grid::new((screen.columns, screen.rows), Scale::NATURAL)?;
    // Writing to memory cannot fail.
    _ = svg::write(&mut drawing, &screen, grid, backdrop);
    let caption = caption.map(|text| element("figcaption", "", text)).unwrap_or_default();
    Ok(format!("<figure>\n{}{caption}</figure>\n", String::from_utf8_lossy(&drawing)))
}

fn exercise(sheet: &Sheet, backdrop: Backdrop) -> Result<String, ExportError> {
    let mut inside = element("h3", "", &sheet.title) + &element("p", "", &sheet.text);
    if let Some(picture) = &sheet.picture {
        inside += &figure(picture, None, backdrop)?;
    }
    for (label, choice) in &sheet.choices {
        inside += &element("p", "choice", &format!("{label}) {choice}"));
    }
    if !sheet.rules.is_empty() {
        let items = sheet.rules.iter().map(|rule| element("li", "", rule));
        inside += &format!("<ul>\n{}</ul>\n", String::from_iter(items));
    }
    inside += &element("div", "blank", "").repeat(sheet.blank_lines);
    inside += &element("p", "footnote", &sheet.footnote);
    Ok(format!("<section>\n{inside}</section>\n"))
}
