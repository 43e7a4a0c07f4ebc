use super::*;

fn keys(text: &str, column: Option<&str>, skip: Option<usize>) -> Result<KeySequence, String> {
    let options = Options { column: column.map(|column| column.parse().unwrap()), skip };
    read(text.as_bytes(), &options).map(|file| file.keys).map_err(|error| error.to_string())
}

fn sequence(words: &str) -> Result<KeySequence, String> {
    let mut sequence = KeySequence::default();
    words.split(' ').for_each(|word| sequence.push(word.as_bytes()));
    Ok(sequence)
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    for text in ["a\nb\na", "\u{feff}a\r\nb\r\na\r\n", "a\rb\ra\r", "\n a \n  \nb\t\n\na\n\n"] {
        assert_eq!(keys(text, None, None), sequence("a b a"), "{text:?}");
    }
}

#[test]
fn a_csv_reads_the_same_however_it_was_saved_by_name_or_by_number() {
    let saved = [
        "time,key\n1,a\n2,b\n3,a\n",
        "\u{feff}time;Key\r\n1,5;a\r\n2,5;b\r\n;\r\n3,5;a\r\n",
        "time\tKEY\n1\ta\n\n2\tb\n3\ta",
        "July's requests\n\ntime,key\n1,a\n2,b\n3,a\n",
        "July's requests,,\n,,\ntime, key ,\n1,a,\n2,b,\n3,a,\n",
        "sep=,\n\"time\",\"key\"\n\"1\",\"a\"\n\"2\",\"b\"\n\"3\",\"a\"\n",
    ];
    for (text, column) in saved.iter().flat_map(|text| [(text, "kEy"), (text, "2")]) {
        assert_eq!(keys(text, Some(column), None), sequence("a b a"), "{text:?} by {column}");
    }
}

#[test]
fn a_csv_with_no_header_keeps_its_first_row() {
    assert_eq!(keys("1,a\n2,b\n", Some("2"), None), sequence("a b"));
    assert_eq!(keys("GET,a\nGET,b\n", Some("2"), None), sequence("a b"));
}

#[test]
fn a_header_that_repeats_is_not_a_key() {
    assert_eq!(keys("n,key\n1,a\nn,key\n2,b\n", Some("key"), None), sequence("a b"));
}

#[test]
fn what_is_ambiguous_is_settled_by_an_option() {
    assert_eq!(keys("a,1\nb,2\n", Some("0"), None), sequence("a,1 b,2"));
    assert_eq!(keys("\r\npage\r\n1\r\n2\r\n3\r\n", None, Some(2)), sequence("1 2 3"));
    assert_eq!(keys("page\n1\n2\n3\n", None, Some(0)), sequence("page 1 2 3"));
    assert_eq!(keys("op,key\nGET,a\nSET,b\n", Some("2"), Some(1)), sequence("a b"));
}

#[test]
fn a_file_that_cannot_be_read_one_way_only_names_the_cause() {
    let cases = [
        ("", None, "no keys"),
        ("n,key\n", Some("key"), "no keys"),
        ("a\0\n\0", None, "UTF-16"),
        ("n,key\n1,a\n", None, "looks like a CSV ('n', 'key')"),
        ("n,key\n1,a\n", Some("page"), "no column is named 'page'; the first full row has 'n'"),
        ("key,Key\n1,a\n", Some("key"), "two columns"),
        ("\r\npage\r\n1\r\n2\r\n3\r\n", None, "line 2 ('page') may be a title or a header"),
        ("My keys\nann\nbob\ncat\n", None, "--skip 1"),
        ("op,key\nGET,a\nSET,b\n", Some("2"), "line 1 ('op', 'key') may be"),
        ("n,key\n1,a\n\n2,\n", Some("key"), "line 4 ('2', '') has no key in column 2"),
        ("1,a\n2,b\n", Some("3"), "no key in column 3"),
        ("n,key\n1,a\n2,5,b\n", Some("key"), "line 3 ('2', '5', 'b') does not have the 2 columns"),
        ("n,key\n1,a\n2,\"b\n3,c\n", Some("key"), "line 3 opens a quote"),
    ];
    for (text, column, cause) in cases {
        let message = keys(text, column, None).unwrap_err();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}
