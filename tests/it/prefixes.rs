//! `:view keys`.

use keyglass::engine::Viewpoint;
use keyglass::narration::prefixes::name;
use keyglass::trace::prefixes::PrefixesWindow;
use keyglass::trace::{Figure, Label, Slot, Window};
use keyglass::ui::App;

use crate::support::{app, control, run, screen, type_lines, workbench};

fn viewing(lines: &str) -> App {
    let mut app = app();
    type_lines(&mut app, &format!("{lines} ; :view keys").replace(" ; ", "\n"));
    app
}

fn window(app: &App) -> PrefixesWindow {
    match app.workbench.moment(&Viewpoint::default()).scene.window(Slot::Keys) {
        Some(Window::Prefixes(window)) => (**window).clone(),
        other => panic!("{other:?}"),
    }
}

fn groups_of(names: impl IntoIterator<Item = String>) -> Vec<(String, Figure)> {
    let pairs: Vec<String> = names.into_iter().map(|name| name + " v").collect();
    let groups = window(&viewing(&format!("MSET {}", pairs.join(" ")))).groups;
    let mut groups: Vec<_> = groups.iter().map(|it| (name(it).to_string(), it.keys)).collect();
    groups.sort_by(|a, b| a.0.cmp(&b.0));
    groups
}

#[test]
fn real_applications_names_fall_into_the_groups_that_their_authors_meant() {
    let word =
        |n: u32| [n % 26, n / 26].map(|it| char::from(b'a' + it as u8)).iter().collect::<String>();
    let names = (0..30_u32).flat_map(|n| {
        let hash = format!("{:08x}", (n + 1).wrapping_mul(0x9e37_79b9));
        [
            format!("session:{}_{n}", word(n)),
            format!(":1:views.cache_page..GET.{hash}.en"),
            format!(":1:django.sessions.cache{hash}"),
            format!("celery-task-meta-{hash}-aaaa-4bcd"),
            format!("bull:mail:{n}"),
            format!("bull:video:{n}:lock"),
            format!("user:{}:name", word(n)),
            format!("user:{}:mail", word(n)),
            format!("item{n}"),
            hash,
            format!("\"\\xff:\\x00{n}\""),
        ]
    });
    let wanted = [
        (":1:django.sessions.*", 30),
        (":1:views.cache_page..GET.*", 30),
        ("bull:mail:*", 30),
        ("bull:video:*", 30),
        ("celery-task-meta-*", 30),
        ("item*", 30),
        ("other", 60),
        ("session:*", 30),
        ("user:*", 60),
    ];
    assert_eq!(groups_of(names), wanted.map(|(name, keys)| (name.to_owned(), Figure::Exact(keys))));
}

const SHOP: &str = ":fill 40 page: ; :fill 5 session: ttl 1h ; SET session:big 0123456789 ; \
    MGET page:1 page:2 page:2 page:99 session:0 ; GET cart:7 ; SELECT 1 ; RPUSH celery a b ; SELECT 0";

#[test]
fn a_group_has_its_keys_bytes_hits_ttls_and_champions() {
    let mut app = viewing(SHOP);
    let window = window(&app);
    assert_eq!(window.bytes, app.workbench.engine().keyspace().used_memory());
    let [pages, sessions, _, carts] = &window.groups[..] else { panic!("{window:#?}") };
    assert_eq!((pages.hit_percent(), pages.keys_without_ttl), (Some(75), Figure::Exact(40)));
    assert_eq!(pages.hottest.map(|it| (it.key, it.amount)), Some((Label::new(b"page:2"), 2)));
    assert_eq!((sessions.keys, sessions.keys_without_ttl), (Figure::Exact(6), Figure::Exact(1)));
    assert_eq!(sessions.largest.map(|it| it.key), Some(Label::new(b"session:big")));
    assert_eq!((carts.keys, carts.hit_percent()), (Figure::Exact(0), Some(0)));
    insta::assert_snapshot!(screen(&mut app, 80, 24));
}

#[test]
fn a_large_keyspace_is_estimated_closely_and_its_one_giant_is_found() {
    let app = viewing(":fill 30000 a: ; SETRANGE a:giant 999999 x ; :fill 10000 b: ttl 1h");
    let window = window(&app);
    assert!(window.sampled.is_some_and(|keys| keys <= 10_001));
    let is_near = |figure, truth: usize| matches!(figure, Figure::Estimate(it) if it.abs_diff(truth) < truth / 50);
    let [a, b] = &window.groups[..] else { panic!("{window:#?}") };
    assert!(
        is_near(a.keys, 30_000) && is_near(b.keys, 10_000) && is_near(a.keys_without_ttl, 30_000)
    );
    assert!(is_near(
        Figure::Estimate(window.bytes),
        app.workbench.engine().keyspace().used_memory()
    ));
    assert_eq!(a.largest.map(|it| it.key), Some(Label::new(b"a:giant")));
}

#[test]
fn it_follows_the_past_and_undo() {
    let mut app = viewing("SET a:1 1 ; GET a:1 ; GET a:2 ; SET a:3 1");
    let figures = |app: &App| {
        window(app).groups.iter().map(|it| (it.keys, it.hits, it.misses)).collect::<Vec<_>>()
    };
    (0..2).for_each(|_| control(&mut app, 'p'));
    assert_eq!(figures(&app), [(Figure::Exact(1), 1, 0)]);
    type_lines(&mut app, ":now\n:undo\n:undo\nGET a:1");
    assert_eq!(figures(&app), [(Figure::Exact(1), 2, 0)]);
}

#[test]
fn without_panels_it_is_printed() {
    let printed = run(&mut workbench(), "SET a:1 xy\n:view keys");
    assert_eq!(printed[1], "a:* in database 0: keys 1, bytes 5, without a TTL 1, hits 0, misses 0");
}
