//! The catalogue and the code must name the same messages, with the same arguments.

mod korean;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::Entry;
use proc_macro2::{TokenStream, TokenTree};

use super::needs::{Names, Needs, gather, is_listing, with_included};
use super::*;
use crate::trace::Label;

fn read_catalogue(sources: &[&str], faults: &mut Vec<String>) -> BTreeMap<String, Needs> {
    let mut messages = BTreeMap::new();
    for source in sources {
        let resource = fluent_syntax::parser::parse(*source).unwrap_or_else(|(rest, _)| rest);
        for entry in resource.body {
            match entry {
                Entry::Junk { content } => faults.push(format!("does not parse: {content}")),
                Entry::Message(message) => {
                    let needs = Needs::of(&message);
                    if messages.insert(message.id.name.to_owned(), needs).is_some() {
                        faults.push(format!("{} is defined twice", message.id.name));
                    }
                }
                _ => {}
            }
        }
    }
    messages
}

/// Each `msg!` among the tokens, with the names of its arguments.
fn find_uses(tokens: TokenStream, uses: &mut Vec<(String, Names)>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is_sign = |token: &TokenTree, sign| matches!(token, TokenTree::Punct(punct) if punct.as_char() == sign);
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        find_uses(group.stream(), uses);
        let [.., TokenTree::Ident(name), bang] = &tokens[..index] else { continue };
        if name == "msg" && is_sign(bang, '!') {
            let inside: Vec<TokenTree> = group.stream().into_iter().collect();
            let named =
                inside.windows(3).filter(|run| is_sign(&run[0], ',') && is_sign(&run[2], '='));
            let id = inside[0].to_string().trim_matches('"').to_owned();
            uses.push((id, named.map(|run| run[1].to_string()).collect()));
        }
    }
}

fn faults_between(catalogue: &[&str], code: &[String]) -> Vec<String> {
    let (mut faults, mut uses) = (Vec::new(), Vec::new());
    let messages = read_catalogue(catalogue, &mut faults);
    code.iter().for_each(|source| find_uses(source.parse().unwrap(), &mut uses));
    let mut unused: BTreeSet<&str> = messages.keys().map(String::as_str).collect();
    for (id, given) in &uses {
        let mut read = Names::new();
        for id in with_included(id, &messages) {
            unused.remove(id);
            match messages.get(id) {
                Some(needs) => read.extend(needs.arguments.iter().cloned()),
                None => faults.push(format!("{id} is missing")),
            }
        }
        faults.extend(read.difference(given).map(|name| format!("{id} is not given ${name}")));
        faults.extend(given.difference(&read).map(|name| format!("{id} does not read ${name}")));
    }
    faults.extend(unused.into_iter().map(|id| format!("{id} is unused")));
    faults
}

fn sources_in(folder: &Path) -> Vec<String> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| match path.extension() {
        None if path.is_dir() => sources_in(&path),
        Some(extension) if extension == "rs" => vec![std::fs::read_to_string(path).unwrap()],
        _ => Vec::new(),
    };
    paths.flat_map(read).collect()
}

#[test]
fn the_catalogue_has_exactly_the_messages_and_arguments_that_the_code_uses() {
    let catalogue = Vec::from_iter(catalogue::sources(Language::English));
    let code = sources_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let faults = faults_between(&catalogue, &code);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_kind_of_mismatch_is_found() {
    let catalogue = "a = { $x } { b }\nb = { $y }\nc = idle\nc = again\n";
    let code = r#"f(msg!("a", x = 1, z = g(2, 3)), msg!("d"))"#.to_owned();
    let expected = [
        "c is defined twice",
        "a is not given $y",
        "a does not read $z",
        "d is missing",
        "c is unused",
    ];
    assert_eq!(faults_between(&[catalogue], &[code]), expected);
}

#[test]
fn counts_are_grouped_and_choose_their_plural() {
    const DAY_MS: i64 = 86_400_000;
    assert_eq!(duration(1500 * DAY_MS).to_string(), "1,500 days");
    assert_eq!(msg!("duration-days", days = 1).to_string(), "1 day");
    assert_eq!(msg!("duration-ms", ms = u64::MAX).to_string(), "18,446,744,073,709,551,615 ms");
}

#[test]
fn a_name_is_shown_as_text_whatever_it_holds() {
    let names = [&b"a"[..], b"{$last}", b"\x1b[2J"].map(Label::new);
    assert_eq!(list(names).to_string(), r#"a, {$last} and "\x1b[2J""#);
}

#[test]
fn a_message_is_described_by_its_id_with_any_of_its_arguments() {
    let message =
        msg!("list-and", others = Label::new(b"a"), last = msg!("duration-days", days = 1500));
    let spelling = message.spelling().unwrap();
    for wanted in
        ["list-and", "list-and others=a", "duration-days days=1500", "and 1,500", &spelling]
    {
        assert!(message.is_described_by(wanted), "{wanted}");
    }
    for wanted in ["list", "list-and others=b", "list-and days=1500", "list-and others"] {
        assert!(!message.is_described_by(wanted), "{wanted}");
    }
}
