use super::recorded;

const LESSON: &str = "\
:section Eviction
:say Three keys fill the memory.
CONFIG SET maxmemory 30
MSET ann 1111111 bob 2222222 cat 3333333
:say Now a read.
GET ann
:ask Which key goes?
:choices ann | bob | cat
SET dan 4444444
:answer victim
:say The tail was the least recent.
:say The lesson goes on.
:section Your turn
:task Keep cat.
:limit 1
:then SET eve 5555555
:goal EXISTS cat = 1
:hint Reading counts.
:solution TOUCH cat
ECHO later
";

fn assert_in_order(text: &str, pieces: &[&str]) {
    pieces.iter().fold(text, |rest, piece| {
        rest.split_once(piece).unwrap_or_else(|| panic!("no {piece:?} in its place in:\n{text}")).1
    });
}

#[test]
fn a_handout_has_the_whole_lesson_with_its_answers_last() {
    for name in ["a.html", "a.md"] {
        let file = recorded(name, "", LESSON);
        #[rustfmt::skip]
        assert_in_order(&file, &[
            "Eviction", "Three keys fill", "MSET ann", "OK", "LRU", "Now a read.", "GET ann", "\"1111111\"",
            "Question 1", "Which key goes?", "LRU", "B)", "bob", "The lesson goes on.",
            "Your turn", "Task 2", "Keep cat.", "only 1 command", "SET eve 5555555", "EXISTS cat = 1",
            "ECHO later", "Hints", "Reading counts.",
            "Answers", "Question 1", "The answer is B) bob", "SET dan", "The tail was", "Task 2", "TOUCH cat",
        ]);
        let (lesson, _) = file.split_once("Reading counts.").unwrap();
        for spoiler in ["SET dan", "The tail was", "The answer is B", "TOUCH cat"] {
            assert!(!lesson.contains(spoiler), "{name} has {spoiler:?} before the answers");
        }
    }
}

#[test]
fn no_picture_before_a_question_labels_its_answer() {
    let (setup, _) = LESSON.split_once(":ask").unwrap();
    let label = "next to go";
    assert!(recorded("a.md", "", &format!(":view lru\n{setup}")).contains(label));
    let file = recorded("a.md", "", &format!(":view lru\n{LESSON}"));
    let (asked, rest) = file.split_once("The answer is at the end").unwrap();
    assert!(!asked.contains(label) && rest.contains(label), "{file}");
}

#[test]
fn steps_are_printed_with_their_sentences_and_a_bare_script_with_each_result() {
    let file = recorded("a.md", "", "SET a 1\nSET b 2\n:slow on\nGET a");
    assert_in_order(
        &file,
        &["> SET a 1", "Buckets", "> SET b 2", "Buckets", "> GET a", "Step 1 of", "Step 2 of"],
    );
    assert!(!file.contains("Answers") && !file.contains("Replies"));
}

#[test]
fn one_panels_handout_has_only_its_own_steps() {
    let script = ":slow on\nSET a 1 EX 5";
    let steps = |args| recorded("a.md", args, script).matches("\nStep ").count();
    assert!((1..steps("")).contains(&steps("--panel heap")));
    assert!(!recorded("a.md", "--panel replies", script).contains('╭'));
}

const MARKUP: &str = "<script>x</script> ![i](//e.test) https://e.test ``` &amp; </pre></svg>";

fn marked_up_lesson() -> String {
    format!(
        ":section {MARKUP}\n:say {MARKUP}\nSET <i> \"{MARKUP}\"\nGET <i>\n:ask {MARKUP}\n:choices {MARKUP} | b\n\
         :answer is A\n:task {MARKUP}\n:hint {MARKUP}\n:goal GET <i> = <b>\n:solution SET <i> <b>\n"
    )
}

#[test]
fn a_lessons_words_add_no_element_to_the_html() {
    let file = recorded("a.html", "", &marked_up_lesson());
    let ours = "!DOCTYPE html head meta title style body h1 h2 h3 p pre kbd samp figure figcaption section div \
                ul li svg rect path text";
    for tag in file.split('<').skip(1) {
        let name = tag.trim_start_matches('/').split([' ', '>']).next().unwrap();
        assert!(ours.split(' ').any(|own| own == name), "<{tag}");
    }
    for tag in ["pre", "svg"] {
        assert_eq!(
            file.matches(&format!("<{tag}")).count(),
            file.matches(&format!("</{tag}>")).count()
        );
    }
    assert!(!["href", "src=", "url(", "@import"].iter().any(|fetch| file.contains(fetch)));
    assert!(file.contains("&lt;script&gt;x") && file.contains("&lt;i&gt;</text>"), "{file}");
}

#[test]
fn a_lessons_markup_is_code_in_the_markdown() {
    let file = recorded("a.md", "", &marked_up_lesson());
    let (mut fence, mut prose) = (None, String::new());
    for line in file.lines() {
        match fence {
            Some(ticks) if line == ticks => fence = None,
            Some(_) => {}
            None if line.starts_with("```") && line.ends_with("text") => {
                fence = line.strip_suffix("text")
            }
            None => prose.extend(line.split(' ').filter(|word| !word.starts_with('`'))),
        }
    }
    assert_eq!(fence, None);
    let prose = prose.replace(r#"<divstyle="break-before:page"></div>"#, "");
    assert!(!["<", "[", "//", "&"].iter().any(|markup| prose.contains(markup)), "{prose}");
    assert!(file.contains("`<script>x</script>`"));
}
