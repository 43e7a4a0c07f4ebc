//! A reply as redis-cli prints it at a terminal, except that valid UTF-8 shows as text.

use crate::engine::Reply;
use crate::engine::number::format_double;
use crate::words::text::{number, plural, printable, quoted};

/// How much of a reply to print.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub lines: usize,
    pub string_bytes: usize,
}

impl Extent {
    pub const WHOLE: Self = Self { lines: usize::MAX, string_bytes: usize::MAX };
    /// More than anyone scrolls through, and little enough to keep a frame quick.
    pub const SCREEN: Self = Self { lines: 1000, string_bytes: 2000 };
}

pub fn lines(reply: &Reply, extent: Extent) -> Vec<String> {
    let mut lines = Vec::new();
    match reply {
        Reply::Silence => {}
        Reply::Several(all) => all.iter().for_each(|one| lines.extend(self::lines(one, extent))),
        Reply::Text(text) => {
            let rows = text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
            let rows = rows.map(|row| printable(row.strip_suffix(b"\r").unwrap_or(row)));
            lines.extend(rows.take(extent.lines));
        }
        Reply::Array(items) | Reply::Push(items) => {
            numbered(items, ')', "(empty array)", extent, &mut lines)
        }
        Reply::Set(items) => numbered(items, '~', "(empty set)", extent, &mut lines),
        Reply::Pairs(pairs) => {
            let pairs = pairs.iter().map(|(a, b)| Reply::Array(vec![a.clone(), b.clone()]));
            numbered(&pairs.collect::<Vec<_>>(), ')', "(empty array)", extent, &mut lines);
        }
        Reply::Map(pairs) => map(pairs, extent, &mut lines),
        Reply::Status(text) => lines.push(printable(&**text)),
        Reply::Error(error) => lines.push(format!("(error) {}", printable(&*error.0))),
        Reply::Integer(value) => lines.push(format!("(integer) {value}")),
        Reply::Double(value) => lines.push(format!("(double) {}", format_double(*value))),
        Reply::Boolean(value) => lines.push(format!("({value})")),
        Reply::BigNumber(digits) => lines.push(format!("(big number) {}", printable(digits))),
        Reply::Nil | Reply::NilArray => lines.push("(nil)".to_owned()),
        Reply::Bulk(bytes) => lines.push(match bytes.get(..extent.string_bytes) {
            Some(start) if start.len() < bytes.len() => {
                format!("{}… ({} bytes)", quoted(start), number(bytes.len()))
            }
            _ => quoted(bytes),
        }),
    }
    lines
}

/// Puts `label` before the first line, and as many spaces before the others.
fn hang(label: &str, block: Vec<String>, lines: &mut Vec<String>) {
    let indent = " ".repeat(crate::words::text::width(label));
    let leads = std::iter::once(label).chain(std::iter::repeat(&*indent));
    lines.extend(leads.zip(block).map(|(lead, line)| format!("{lead}{line}")));
}

fn each_numbered(
    len: usize,
    empty: &str,
    extent: Extent,
    lines: &mut Vec<String>,
    item: impl Fn(usize, Extent) -> (char, Vec<String>),
) {
    let digits = len.to_string().len();
    for index in 0..len {
        let Some(room) = extent.lines.checked_sub(lines.len()).filter(|&room| room > 0) else {
            return lines.push(format!("… and {}", plural(len - index, "more element")));
        };
        let (sign, block) = item(index, Extent { lines: room, ..extent });
        hang(&format!("{:>digits$}{sign} ", index + 1), block, lines);
    }
    if len == 0 {
        lines.push(empty.to_owned());
    }
}

fn numbered(items: &[Reply], sign: char, empty: &str, extent: Extent, out: &mut Vec<String>) {
    each_numbered(items.len(), empty, extent, out, |index, extent| {
        (sign, lines(&items[index], extent))
    });
}

fn map(pairs: &[(Reply, Reply)], extent: Extent, out: &mut Vec<String>) {
    each_numbered(pairs.len(), "(empty hash)", extent, out, |index, extent| {
        let (key, value) =
            (lines(&pairs[index].0, extent).join(" "), lines(&pairs[index].1, extent));
        let block = match &value[..] {
            [only] => vec![format!("{key} => {only}")],
            _ => std::iter::once(format!("{key} =>")).chain(value).collect(),
        };
        ('#', block)
    });
}

/// Whether what someone typed is this reply: as printed, on one line, or without the numbering,
/// quotes and type names.
pub fn is_described_by(printed: &[String], typed: &str) -> bool {
    let one_line = printed.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ");
    let bare = printed.iter().map(|line| without_decoration(line)).collect::<Vec<_>>().join(" ");
    let typed = typed.trim();
    typed == one_line || typed == bare
}

fn without_decoration(line: &str) -> &str {
    let mut line = line.trim_start();
    while let Some((_, rest)) =
        line.split_once(") ").filter(|(index, _)| index.parse::<usize>().is_ok())
    {
        line = rest.trim_start();
    }
    let inside = |open: char, close: char| line.strip_prefix(open)?.strip_suffix(close);
    let untyped =
        ["(integer) ", "(double) ", "(error) "].iter().find_map(|kind| line.strip_prefix(kind));
    untyped.or_else(|| inside('"', '"')).or_else(|| inside('(', ')')).unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_arrays_hang_under_aligned_numbers() {
        let mut items = vec![Reply::Nil; 9];
        items.push(Reply::Array(vec![Reply::bulk("a"), Reply::Array(vec![])]));
        let printed = lines(&Reply::Array(items), Extent::WHOLE);
        assert_eq!(printed[8..], [" 9) (nil)", "10) 1) \"a\"", "    2) (empty array)"]);
    }

    #[test]
    fn a_long_reply_says_how_much_was_left_out() {
        let printed = lines(&Reply::Array(vec![Reply::Nil; 1500]), Extent::SCREEN);
        assert_eq!(printed[1000..], ["… and 500 more elements"]);
    }

    #[test]
    fn a_prediction_may_leave_out_the_decoration_but_not_the_substance() {
        let printed = lines(
            &Reply::Array(vec![Reply::bulk("a"), Reply::Nil, Reply::Integer(2)]),
            Extent::WHOLE,
        );
        assert!(is_described_by(&printed, r#"1) "a" 2) (nil) 3) (integer) 2"#));
        assert!(is_described_by(&printed, "a nil 2"));
        assert!(!is_described_by(&printed, "a nil 3"));
    }
}
