//! `cjson.decode`.

use mlua::Value;

use super::{ARRAY_MARK, Settings};
use crate::engine::number::read_like_c;
use crate::engine::scripting::convert::{STEPS_PER_VALUE, string};
use crate::engine::scripting::library::{Args, NESTING_LIMIT};

pub fn decode(args: &Args, settings: Settings) -> mlua::Result<Value> {
    args.require_exactly_one()?;
    let json = args.string(1)?.as_bytes();
    args.meter.spend(json.len() as u64 / 2)?;
    if matches!(*json, [0, _, ..] | [_, 0, ..]) {
        return Err(args.error("JSON parser does not support UTF-16 or UTF-32"));
    }
    let mut decoder = Decoder { args, settings, json: &json, at: 0, token_start: 0 };
    args.meter.prepaid(args.lua, json.len(), || {
        let first = decoder.token()?;
        let value = decoder.value(first, 0)?;
        match decoder.token()? {
            Token::End => Ok(value),
            other => Err(decoder.unexpected("the end", &other)),
        }
    })
}

enum Token {
    Mark(u8),
    Scalar(Value),
    Invalid(&'static str),
    End,
}

impl Token {
    fn name(&self) -> &'static str {
        match self {
            Self::Mark(b'{') => "T_OBJ_BEGIN",
            Self::Mark(b'}') => "T_OBJ_END",
            Self::Mark(b'[') => "T_ARR_BEGIN",
            Self::Mark(b']') => "T_ARR_END",
            Self::Mark(b':') => "T_COLON",
            Self::Mark(_) => "T_COMMA",
            Self::Scalar(Value::String(_)) => "T_STRING",
            Self::Scalar(Value::Boolean(_)) => "T_BOOLEAN",
            Self::Scalar(Value::Number(_)) => "T_NUMBER",
            Self::Scalar(_) => "T_NULL",
            Self::Invalid(why) => why,
            Self::End => "T_END",
        }
    }
}

struct Decoder<'a> {
    args: &'a Args<'a>,
    settings: Settings,
    json: &'a [u8],
    at: usize,
    token_start: usize,
}

impl Decoder<'_> {
    fn value(&mut self, first: Token, depth: usize) -> mlua::Result<Value> {
        let (closing, after_item) = match first {
            Token::Scalar(value) => return Ok(value),
            Token::Mark(b'[') => (b']', "comma or array end"),
            Token::Mark(b'{') => (b'}', "comma or object end"),
            other => return Err(self.unexpected("value", &other)),
        };
        if depth == NESTING_LIMIT.min(self.settings.decode_depth as usize) {
            let (depth, at) = (depth + 1, self.at);
            let message =
                format!("Found too many nested data structures ({depth}) at character {at}");
            return Err(self.args.error(message));
        }
        let table = self.args.lua.create_table()?;
        if closing == b']' && self.settings.marks_arrays {
            table.set_metatable(Some(self.args.lua.create_table_from([(ARRAY_MARK, true)])?))?;
        }
        for index in 1.. {
            let (key, first) = match self.token()? {
                Token::Mark(mark) if mark == closing && index == 1 => break,
                token if closing == b'}' => (self.field_name(token)?, self.token()?),
                token => (Value::Integer(index), token),
            };
            table.raw_set(key, self.value(first, depth + 1)?)?;
            match self.token()? {
                Token::Mark(b',') => {}
                Token::Mark(mark) if mark == closing => break,
                other => return Err(self.unexpected(after_item, &other)),
            }
        }
        Ok(Value::Table(table))
    }

    fn field_name(&mut self, token: Token) -> mlua::Result<Value> {
        let Token::Scalar(name @ Value::String(_)) = token else {
            return Err(self.unexpected("object key string", &token));
        };
        match self.token()? {
            Token::Mark(b':') => Ok(name),
            other => Err(self.unexpected("colon", &other)),
        }
    }

    fn unexpected(&self, wanted: &str, found: &Token) -> mlua::Error {
        let (found, at) = (found.name(), self.token_start + 1);
        self.args.error(format!("Expected {wanted} but found {found} at character {at}"))
    }

    fn token(&mut self) -> mlua::Result<Token> {
        self.args.meter.spend(STEPS_PER_VALUE)?;
        self.at += self.rest().iter().take_while(|byte| b" \t\r\n".contains(byte)).count();
        self.token_start = self.at;
        Ok(match self.rest().first() {
            None | Some(0) => Token::End,
            Some(&mark @ (b'{' | b'}' | b'[' | b']' | b':' | b',')) => {
                self.at += 1;
                Token::Mark(mark)
            }
            Some(b'"') => match self.text() {
                Ok(text) => Token::Scalar(string(self.args.lua, self.args.meter, &text)?),
                Err(why) => {
                    self.token_start = self.at;
                    Token::Invalid(why)
                }
            },
            Some(_) => self.word(),
        })
    }

    fn rest(&self) -> &[u8] {
        &self.json[self.at..]
    }

    /// A number, `true`, `false` or `null`.
    fn word(&mut self) -> Token {
        let rest = &self.json[self.at..];
        let named = [
            ("true", Value::Boolean(true)),
            ("false", Value::Boolean(false)),
            ("null", Value::NULL),
        ];
        if let Some((name, value)) =
            named.into_iter().find(|(name, _)| rest.starts_with(name.as_bytes()))
        {
            self.at += name.len();
            return Token::Scalar(value);
        }
        let is_usual = matches!(rest, [b'-' | b'0'..=b'9', ..]);
        let is_allowed =
            if is_beyond_json(rest) { self.settings.decodes_invalid } else { is_usual };
        match leading_number(rest).filter(|_| is_allowed) {
            Some((number, len)) => {
                self.at += len;
                Token::Scalar(Value::Number(number))
            }
            None if is_usual || is_allowed => Token::Invalid("invalid number"),
            None => Token::Invalid("invalid token"),
        }
    }

    fn text(&mut self) -> Result<Vec<u8>, &'static str> {
        let mut text = Vec::new();
        self.at += 1;
        loop {
            match *self.rest() {
                [] | [0, ..] => return Err("unexpected end of string"),
                [b'"', ..] => break,
                [b'\\', b'u', ..] => {
                    let character = self.character().ok_or("invalid unicode escape code")?;
                    text.extend(character.encode_utf8(&mut [0; 4]).bytes());
                }
                [b'\\', ref escaped @ ..] => {
                    let place =
                        escaped.first().and_then(|&code| memchr::memchr(code, b"\"\\/btnfr"));
                    text.push(b"\"\\/\x08\t\n\x0c\r"[place.ok_or("invalid escape code")?]);
                    self.at += 2;
                }
                [byte, ..] => {
                    text.push(byte);
                    self.at += 1;
                }
            }
        }
        self.at += 1;
        Ok(text)
    }

    /// One `\uXXXX`, or the two that make a surrogate pair.
    fn character(&mut self) -> Option<char> {
        let units = self.rest().chunks_exact(6).take(2).map_while(|escape| {
            let digits = escape.strip_prefix(b"\\u")?;
            digits.iter().try_fold(0, |unit, &digit| {
                Some(unit << 4 | char::from(digit).to_digit(16)? as u16)
            })
        });
        let character = char::decode_utf16(units).next()?.ok()?;
        self.at += 6 * character.len_utf16();
        Some(character)
    }
}

fn starts_with_word(text: &[u8], word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether it starts like a number that C reads and JSON does not have.
fn is_beyond_json(text: &[u8]) -> bool {
    let size = text.strip_prefix(b"-").unwrap_or(text);
    text.starts_with(b"+")
        || matches!(size, [b'0', b'x' | b'X' | b'0'..=b'9', ..])
        || starts_with_word(size, "inf")
        || starts_with_word(size, "nan")
}

/// What C's `strtod` reads at the start of `text`, and how many bytes that takes.
fn leading_number(text: &[u8]) -> Option<(f64, usize)> {
    let sign_len = usize::from(matches!(text, [b'+' | b'-', ..]));
    let size = &text[sign_len..];
    let named = [("infinity", f64::INFINITY), ("inf", f64::INFINITY), ("nan", f64::NAN)];
    if let Some((name, number)) = named.into_iter().find(|(name, _)| starts_with_word(size, name)) {
        return Some((if text[0] == b'-' { -number } else { number }, sign_len + name.len()));
    }
    let hexadecimal = (size.get(2..).filter(|_| starts_with_word(size, "0x")))
        .and_then(|digits| numeral_len(digits, 16, "p").map(|len| 2 + len));
    let len = sign_len + hexadecimal.or_else(|| numeral_len(size, 10, "e"))?;
    Some((read_like_c(&text[..len])?.number, len))
}

/// Digits with at most one point, and then an exponent if that has digits.
fn numeral_len(text: &[u8], radix: u32, exponent_mark: &str) -> Option<usize> {
    let digits_from = |start: usize, radix| {
        text.iter().skip(start).take_while(|&&byte| char::from(byte).is_digit(radix)).count()
    };
    let whole = digits_from(0, radix);
    let point = usize::from(text.get(whole) == Some(&b'.'));
    let len = whole + point + point * digits_from(whole + 1, radix);
    let exponent = len + 1 + usize::from(matches!(text.get(len + 1), Some(b'+' | b'-')));
    match digits_from(exponent, 10) {
        _ if len == point => None,
        digits @ 1.. if starts_with_word(&text[len..], exponent_mark) => Some(exponent + digits),
        _ => Some(len),
    }
}
