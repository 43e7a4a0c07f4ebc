//! `cjson.decode`. A JSON library will not do: strings here are any bytes, and scripts match on
//! lua-cjson's messages.

use mlua::Value;

use super::{Args, JSON_DEPTH_LIMIT};
use crate::engine::number::read_like_c;
use crate::engine::scripting::convert::{STEPS_PER_VALUE, string};

pub fn decode(args: &Args) -> mlua::Result<Value> {
    args.require_exactly_one()?;
    let json = args.string(1)?.as_bytes();
    args.meter.spend(json.len() as u64 / 2)?;
    let mut decoder = Decoder { args, json: &json, at: 0, token_start: 0 };
    args.meter.prepaid(args.lua, || {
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
        if depth == JSON_DEPTH_LIMIT {
            let (depth, at) = (depth + 1, self.at);
            let message =
                format!("Found too many nested data structures ({depth}) at character {at}");
            return Err(self.args.error(message));
        }
        let table = self.args.lua.create_table()?;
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
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        self.at += self.rest().iter().take_while(in_word).count();
        let number = |word| read_like_c(word).map(|read| Token::Scalar(Value::Number(read.number)));
        match &self.json[self.token_start..self.at] {
            b"true" => Token::Scalar(Value::Boolean(true)),
            b"false" => Token::Scalar(Value::Boolean(false)),
            b"null" => Token::Scalar(Value::NULL),
            word @ [b'-' | b'+' | b'0'..=b'9', ..] => {
                number(word).unwrap_or(Token::Invalid("invalid number"))
            }
            _ => Token::Invalid("invalid token"),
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
