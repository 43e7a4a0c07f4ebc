//! A reply as redis-cli prints it at a terminal, except that valid UTF-8 shows as text.

use std::fmt::{self, Write};

use crate::engine::Reply;
use crate::engine::number::format_double;
use crate::words::msg;
use crate::words::text::{clip, printable, quoted};

/// A long string is escaped this much at a time.
const PIECE_BYTES: usize = 16 * 1024;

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

/// Writes a reply piece by piece, with `lead` before each line, and no line end after the last.
pub fn write(out: &mut dyn Write, lead: &str, reply: &Reply, extent: Extent) -> fmt::Result {
    let (label, is_joined) = (String::new(), false);
    Writer { out, extent, lead, label, lines: 0, is_joined }.reply(reply)
}

pub fn lines(reply: &Reply, extent: Extent) -> Vec<String> {
    let mut text = String::new();
    _ = write(&mut text, "", reply, extent);
    text.split('\n').filter(|_| !is_blank(reply)).map(str::to_owned).collect()
}

/// The start of a reply, on one line.
pub fn brief(reply: &Reply, columns: usize) -> String {
    clip(&lines(reply, Extent { lines: columns, string_bytes: 8 * columns }).join(" "), columns)
}

/// Whether it prints as no lines at all.
pub fn is_blank(reply: &Reply) -> bool {
    match reply {
        Reply::Several(all) => all.iter().all(is_blank),
        reply => *reply == Reply::Silence,
    }
}

fn is_one_line(reply: &Reply) -> bool {
    match reply {
        Reply::Array(items) | Reply::Push(items) | Reply::Set(items) | Reply::Several(items) => {
            items.len() <= 1 && items.iter().all(is_one_line)
        }
        Reply::Map(pairs) | Reply::Keyed(pairs) => {
            pairs.len() <= 1 && pairs.iter().all(|(_, value)| is_one_line(value))
        }
        Reply::Pairs(pairs) => pairs.is_empty(),
        Reply::Text(text) | Reply::Verbatim(_, text) => rows(text).count() == 1,
        _ => true,
    }
}

fn rows(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let rows = text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
    rows.map(|row| row.strip_suffix(b"\r").unwrap_or(row))
}

/// Pieces that split no character.
fn pieces(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let is_start = |&at: &usize| bytes.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
        let end = (PIECE_BYTES..PIECE_BYTES + 3).find(is_start).unwrap_or(PIECE_BYTES + 3);
        let piece;
        (piece, bytes) = bytes.split_at(end.min(bytes.len()));
        (!piece.is_empty()).then_some(piece)
    })
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    extent: Extent,
    lead: &'a str,
    /// The numbers of the elements that begin on the next line. After it they become spaces.
    label: String,
    lines: usize,
    /// The next line goes on the end of this one, as a map's value follows its key.
    is_joined: bool,
}

impl Writer<'_> {
    fn line(&mut self, start: impl fmt::Display) -> fmt::Result {
        if std::mem::take(&mut self.is_joined) {
            write!(self.out, " {}{start}", self.label.trim_start())?;
        } else {
            let end_of_last = if self.lines > 0 { "\n" } else { "" };
            let before = [end_of_last, self.lead, &self.label];
            before
                .iter()
                .filter(|text| !text.is_empty())
                .try_for_each(|text| self.out.write_str(text))?;
            write!(self.out, "{start}")?;
            self.lines += 1;
        }
        self.label = " ".repeat(self.label.len());
        Ok(())
    }

    fn reply(&mut self, reply: &Reply) -> fmt::Result {
        match reply {
            Reply::Silence => Ok(()),
            Reply::Several(all) => all.iter().try_for_each(|one| self.reply(one)),
            Reply::Text(text) | Reply::Verbatim(_, text) => {
                rows(text).take(self.extent.lines).try_for_each(|row| self.text("", row))
            }
            Reply::Array(items) | Reply::Push(items) => {
                self.numbered(items, ')', "(empty array)", Self::reply)
            }
            Reply::Set(items) => self.numbered(items, '~', "(empty set)", Self::reply),
            Reply::Pairs(pairs) => self.numbered(pairs, ')', "(empty array)", |writer, (a, b)| {
                writer.numbered(&[a, b], ')', "", |writer, item| writer.reply(item))
            }),
            Reply::Map(pairs) | Reply::Keyed(pairs) => {
                self.numbered(pairs, '#', "(empty hash)", |writer, (key, value)| {
                    writer.reply(key)?;
                    writer.out.write_str(" =>")?;
                    writer.is_joined = is_one_line(value) && !is_blank(value);
                    writer.reply(value)
                })
            }
            Reply::Status(text) => self.text("", text.as_bytes()),
            Reply::Error(error) => self.text("(error) ", error.0.as_bytes()),
            Reply::Integer(value) => self.line(format_args!("(integer) {value}")),
            Reply::Double(value) => self.line(format_args!("(double) {}", format_double(*value))),
            Reply::Boolean(value) => self.line(format_args!("({value})")),
            Reply::BigNumber(digits) => self.text("(big number) ", digits),
            Reply::Nil | Reply::NilArray => self.line("(nil)"),
            Reply::Bulk(bytes) => self.string(bytes),
        }
    }

    fn text(&mut self, start: &str, bytes: &[u8]) -> fmt::Result {
        // Even a brief extent has room for the whole of an ordinary error.
        let most = self.extent.string_bytes.max(Extent::SCREEN.string_bytes);
        if bytes.len() > most {
            let start = format!("{start}{}", printable(&bytes[..most]));
            return self.line(msg!("reply-cut-string", start = start, bytes = bytes.len()));
        }
        self.line(start)?;
        pieces(bytes).try_for_each(|piece| self.out.write_str(&printable(piece)))
    }

    fn string(&mut self, bytes: &[u8]) -> fmt::Result {
        if bytes.len() > self.extent.string_bytes {
            let start = quoted(&bytes[..self.extent.string_bytes]);
            return self.line(msg!("reply-cut-string", start = start, bytes = bytes.len()));
        }
        self.line('"')?;
        for piece in pieces(bytes).map(quoted) {
            self.out.write_str(&piece[1..piece.len() - 1])?;
        }
        self.out.write_char('"')
    }

    fn numbered<T>(
        &mut self,
        items: &[T],
        sign: char,
        empty: &str,
        write_item: impl Fn(&mut Self, &T) -> fmt::Result,
    ) -> fmt::Result {
        if items.is_empty() {
            return self.line(empty);
        }
        let (digits, outer) = (items.len().ilog10() as usize + 1, self.label.len());
        for (index, item) in items.iter().enumerate() {
            if self.lines >= self.extent.lines {
                return self.line(msg!("reply-more-elements", count = items.len() - index));
            }
            write!(self.label, "{:>digits$}{sign} ", index + 1)?;
            write_item(self, item)?;
            self.label.truncate(outer);
        }
        Ok(())
    }
}

/// Hands each piece of text to a function, until that returns false.
struct Sink<F>(F);

impl<F: FnMut(&str) -> bool> Write for Sink<F> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if (self.0)(piece) { Ok(()) } else { Err(fmt::Error) }
    }
}

/// [`is_described_by`], without printing much more of a huge reply than was typed.
pub fn is(reply: &Reply, typed: &str) -> bool {
    // Numbering, indents and type names can make the print far longer than what describes it.
    let (mut printed, most) = (String::new(), PIECE_BYTES + 64 * typed.len());
    let mut collect = Sink(|piece: &str| {
        printed += piece;
        printed.len() <= most
    });
    write(&mut collect, "", reply, Extent::WHOLE).is_ok()
        && is_described_by(&Vec::from_iter(printed.lines().map(str::to_owned)), typed)
}

/// Whether the reply, printed on one line, has this text in it.
pub fn contains(reply: &Reply, wanted: &str) -> bool {
    let mut recent = Vec::new();
    let has_it = |text: &[u8]| memchr::memmem::find(text, wanted.as_bytes()).is_some();
    let mut search = Sink(|piece: &str| {
        recent.extend(piece.bytes().map(|byte| if byte == b'\n' { b' ' } else { byte }));
        if recent.len() > PIECE_BYTES + 2 * wanted.len() {
            if has_it(&recent) {
                return false;
            }
            recent.drain(..recent.len() - wanted.len());
        }
        true
    });
    _ = write(&mut search, "", reply, Extent::WHOLE);
    has_it(&recent)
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
    fn a_maps_value_follows_its_key_if_it_is_one_line() {
        let list = |count| Reply::Array(vec![Reply::Integer(7); count]);
        let printed = lines(&Reply::fields([("a", list(1)), ("b", list(2))]), Extent::WHOLE);
        assert_eq!(
            printed,
            ["1# \"a\" => 1) (integer) 7", "2# \"b\" =>", "   1) (integer) 7", "   2) (integer) 7"]
        );
    }

    #[test]
    fn a_long_string_is_written_in_small_pieces_that_add_up_to_its_quoted_form() {
        for shift in 0..4 {
            let bytes =
                ["x".repeat(shift).as_bytes(), "😀한\0".repeat(9000).as_bytes(), &[0x80; 40_000]]
                    .concat();
            let mut printed = String::new();
            let mut collect = Sink(|piece: &str| {
                printed += piece;
                piece.len() <= 5 * PIECE_BYTES
            });
            write(&mut collect, "", &Reply::bulk(&bytes), Extent::WHOLE).unwrap();
            assert!(printed == quoted(&bytes));
        }
    }

    #[test]
    fn text_is_found_wherever_the_pieces_end() {
        for before in 2 * PIECE_BYTES - 8..2 * PIECE_BYTES + 2 {
            let reply = Reply::bulk(format!("{}needle{}", "x".repeat(before), "y".repeat(40_000)));
            assert!(contains(&reply, "xneedley") && !contains(&reply, "xy"), "{before}");
        }
        assert!(contains(&Reply::bulks(["a", "b"]), "\"a\" 2) \"b"));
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
