//! A student with pencil and paper, who sees only the picture, the commands and the hashes, and
//! knows only the rules. If this student is always right, each problem can be solved as it is set.

use std::collections::BTreeMap;

use keyglass::practice::{Problem, Shot};
use keyglass::trace::probing::SlotWindow;
use keyglass::trace::{Label, Window};
use keyglass::words::text::name;

type Name = String;

fn picture(problem: &Problem) -> Window {
    problem.scene(Shot::Opening).window(problem.panel.slot().unwrap()).unwrap().clone()
}

pub fn names_in_picture(problem: &Problem) -> Vec<Name> {
    let labels: Vec<Label> = match picture(problem) {
        Window::Table(table) => table.keys().collect(),
        Window::List(list) => list.nodes.iter().map(|node| node.item.key).collect(),
        Window::Frequency(order) => {
            order.buckets.iter().flat_map(|row| &row.items).map(|item| item.key).collect()
        }
        Window::Heap(heap) => heap.items.iter().map(|item| item.key).collect(),
        Window::SkipList(list) => list.towers[1..].iter().map(|tower| tower.member).collect(),
        Window::Probing(table) => (table.current.slots.iter())
            .filter_map(
                |slot| if let SlotWindow::Full { field, .. } = slot { Some(*field) } else { None },
            )
            .collect(),
        _ => Vec::new(),
    };
    labels.iter().map(name).collect()
}

struct Paper<'a> {
    problem: &'a Problem,
    kind: &'static str,
    commands: Vec<Vec<&'a str>>,
}

fn listed(names: &[Name]) -> Vec<String> {
    vec![if names.is_empty() { "none".to_owned() } else { names.join(" ") }]
}

pub fn solve(problem: &Problem) -> Vec<String> {
    let commands =
        problem.commands.iter().map(|command| command.text.split(' ').collect()).collect();
    let paper = Paper { problem, kind: &problem.title.id().unwrap()["title-".len()..], commands };
    match picture(problem) {
        Window::Table(table) => {
            let chains = table.current.chains.iter();
            paper.table(
                chains.map(|it| it.nodes.iter().map(|node| name(&node.key)).collect()).collect(),
            )
        }
        Window::List(_) => paper.lru(names_in_picture(problem)),
        Window::Frequency(order) => {
            let rows = order.buckets.iter();
            paper.lfu(
                rows.flat_map(|row| row.items.iter().map(|it| (row.uses, name(&it.key)))).collect(),
            )
        }
        Window::Heap(heap) => {
            let records = heap.items.iter().map(|item| (item.deadline.0 / 1000, name(&item.key)));
            match paper.kind {
                "sift-up" | "sift-down" | "array" => paper.heap(records.collect()),
                _ => paper.ttl(records.map(|(due, key)| (key, due)).collect()),
            }
        }
        Window::Probing(table) => paper.probing(table.current.slots),
        Window::SkipList(list) => {
            let towers = list.towers[1..].iter();
            paper.skip_list(towers.map(|it| (name(&it.member), it.score, it.spans.len())).collect())
        }
        _ => paper.transactions(),
    }
}

impl Paper<'_> {
    fn hash(&self, key: &str) -> usize {
        self.problem.hashes.iter().find(|(own, _)| name(own) == key).unwrap().1 as usize
    }

    /// A figure or a name in the statement or the first question.
    fn told(&self, wanted: &str) -> String {
        let messages = [&self.problem.statement, &self.problem.turns[0].question];
        let mut arguments = messages.into_iter().flat_map(|message| message.arguments());
        arguments.find(|(name, _)| *name == wanted).unwrap().1.to_string()
    }

    fn table(&self, mut chains: Vec<Vec<Name>>) -> Vec<String> {
        let (size, key) = (chains.len(), self.commands[0][1]);
        if let "growth" | "shrinking" = self.kind {
            let mut keys = chains.concat();
            let resizes = |command: &&Vec<&str>| {
                let was_there = keys.iter().any(|key| key == command[1]);
                keys.retain(|key| key != command[1]);
                keys.extend((command[0] == "SET").then(|| command[1].to_owned()));
                match self.kind {
                    "growth" => {
                        keys.len() as f64 / size as f64 > self.told("load").parse().unwrap()
                    }
                    _ => command[0] == "DEL" && was_there && keys.len() * 8 <= size,
                }
            };
            return vec![self.commands.iter().find(resizes).map_or("none", |it| it[1]).to_owned()];
        }
        let before = chains[self.hash(key) % size].clone();
        for command in &self.commands {
            let (chain, key) = (&mut chains[self.hash(command[1]) % size], command[1].to_owned());
            match command[0] {
                "DEL" => chain.retain(|own| *own != key),
                "SET" if !chain.contains(&key) => chain.insert(0, key),
                _ => {}
            }
        }
        let mut keys = chains.concat();
        match self.kind {
            "bucket" => vec![(self.hash(key) % size).to_string()],
            "search" => listed(before.split_inclusive(|own| own == key).next().unwrap_or(&[])),
            "chain" => listed(&chains[self.told("bucket").parse::<usize>().unwrap()]),
            "moves" => keys.iter().map(|key| (self.hash(key) % 16).to_string()).collect(),
            _ => {
                keys.retain(|key| self.hash(key) % 16 != self.hash(key) % 8);
                listed(&keys)
            }
        }
    }

    fn lru(&self, mut list: Vec<Name>) -> Vec<String> {
        if self.kind == "pointers" {
            let (key, first) = (self.commands[0][1], &list[0]);
            let at = list.iter().position(|own| own == key).unwrap();
            let (prev, next) = (&list[at - 1], list.get(at + 1).map_or("tail", String::as_str));
            let writes = format!(
                "{prev}.next = {next};{next}.prev = {prev};{key}.prev = head;\
                 {key}.next = {first};{first}.prev = {key};head.next = {key}"
            );
            return writes.split(';').map(str::to_owned).collect();
        }
        let (limit, mut victims) = (5 * list.len(), Vec::new());
        for command in &self.commands {
            if command[0] == "SET" || list.iter().any(|key| key == command[1]) {
                list.retain(|key| key != command[1]);
                list.insert(0, command[1].to_owned());
            }
            while 5 * list.len() + command.get(2).map_or(0, |value| value.len() - 2) > limit {
                victims.extend(list.pop());
            }
        }
        listed(if self.kind == "order" { &list } else { &victims })
    }

    fn lfu(&self, mut keys: Vec<(u32, Name)>) -> Vec<String> {
        let mut victims = Vec::new();
        for command in &self.commands {
            if command[0] == "SET" {
                victims.push(keys.remove(0).1);
                keys.push((1, command[1].to_owned()));
            } else if let Some(at) = keys.iter().position(|(_, key)| key == command[1]) {
                let (uses, key) = keys.remove(at);
                keys.push((uses + 1, key));
            }
            keys.sort_by_key(|(uses, _)| *uses);
        }
        if self.kind != "lfu-bucket" {
            return listed(&victims);
        }
        keys.retain(|(uses, _)| uses.to_string() == self.told("uses"));
        listed(&keys.into_iter().map(|(_, key)| key).collect::<Vec<_>>())
    }

    fn heap(&self, mut heap: Vec<(i64, Name)>) -> Vec<String> {
        let mut partners = Vec::new();
        for command in &self.commands {
            let mut at = 0;
            if let ["SET", key, _, "EX", seconds] = command[..] {
                at = heap.len();
                heap.push((seconds.parse().unwrap(), key.to_owned()));
            } else {
                heap.swap_remove(0);
            }
            loop {
                let parent = at.checked_sub(1).map(|it| it / 2).filter(|&it| heap[it] > heap[at]);
                let children =
                    (2 * at + 1..heap.len().min(2 * at + 3)).filter(|&it| heap[it] < heap[at]);
                let Some(other) = parent.or(children.min_by_key(|&it| &heap[it])) else { break };
                partners.push(heap[other].1.clone());
                heap.swap(at, other);
                at = other;
            }
        }
        match self.kind {
            "array" => listed(&heap.into_iter().map(|(_, key)| key).collect::<Vec<_>>()),
            _ => [partners, vec!["stop".to_owned()]].concat(),
        }
    }

    fn ttl(&self, mut due: BTreeMap<Name, i64>) -> Vec<String> {
        const NEVER: i64 = i64::MAX;
        let (mut now, mut expired) = (0, Vec::new());
        for command in &self.commands {
            let seconds = |text: &str| text.trim_end_matches('s').parse::<i64>().unwrap();
            let mut set = |key: &str, time| due.get_mut(key).into_iter().for_each(|it| *it = time);
            match command[..] {
                [":wait", time] => now += seconds(time),
                ["EXPIRE", key, time] | ["SET", key, _, "EX", time] => {
                    set(key, now + seconds(time))
                }
                ["PERSIST", key] | ["SET", key, _] => set(key, NEVER),
                ["TTL", key] => {
                    let left =
                        due.get(key).map_or(-2, |&it| if it == NEVER { -1 } else { it - now });
                    return vec![left.to_string()];
                }
                _ => {}
            }
            expired.extend(
                due.iter().filter(|(_, it)| **it <= now).map(|(key, it)| (*it, key.clone())),
            );
            due.retain(|_, time| *time > now);
        }
        expired.sort();
        match self.kind {
            "survivors" => listed(&due.into_keys().collect::<Vec<_>>()),
            _ => listed(&expired.into_iter().map(|(_, key)| key).collect::<Vec<_>>()),
        }
    }

    fn probing(&self, mut slots: Vec<SlotWindow>) -> Vec<String> {
        let mut answers = Vec::new();
        for command in &self.commands {
            let field = Label::new(command[2].as_bytes());
            let holds = |slot: &SlotWindow| matches!(slot, SlotWindow::Full { field: own, .. } if *own == field);
            let place = slots.iter().position(holds);
            if command[0] == "HDEL" {
                slots[place.unwrap()] = SlotWindow::Tombstone;
                continue;
            }
            let home = self.hash(command[2]) % 8;
            let mut path = (home..).map(|slot| slot % 8);
            if command[0] == "HSET" {
                let free = path.find(|&it| !matches!(slots[it], SlotWindow::Full { .. })).unwrap();
                slots[free] = SlotWindow::Full { field, value: field, home };
                answers = vec![free.to_string()];
            } else {
                let ends = |it: usize| holds(&slots[it]) || slots[it] == SlotWindow::Empty;
                let looked = path.clone().position(ends).unwrap() + 1;
                answers =
                    path.take(looked).skip(place.iter().len()).map(|it| it.to_string()).collect();
                answers.push("stop".to_owned());
            }
        }
        answers
    }

    /// Each tower is a member, its score and its height.
    fn skip_list(&self, towers: Vec<(Name, f64, usize)>) -> Vec<String> {
        let removed =
            towers.iter().find(|it| self.kind == "removal" && it.0 == self.commands[0][2]);
        let goal = removed.map_or_else(|| self.told("score").parse().unwrap(), |tower| tower.1);
        let (mut moves, mut path, mut owners, mut passed) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for level in (1..=towers.iter().map(|tower| tower.2).max().unwrap()).rev() {
            while let Some(next) = (passed..towers.len()).find(|&it| towers[it].2 >= level)
                && towers[next].1 < goal
            {
                moves.push(towers[next].0.clone());
                path.push(towers[next].0.clone());
                passed = next + 1;
            }
            moves.push(if level > 1 { "down" } else { "stop" }.to_owned());
            if removed.is_some_and(|tower| tower.2 >= level) {
                owners.push(path.last().map_or("head", String::as_str).to_owned());
            }
        }
        owners.dedup();
        match self.kind {
            "hops" => moves,
            "path" => listed(&path),
            _ => listed(&owners),
        }
    }

    fn transactions(&self) -> Vec<String> {
        let pairs = [("key", "value"), ("other", "other_value")];
        let mut values =
            BTreeMap::from(pairs.map(|(key, value)| (self.told(key), self.told(value))));
        let mut run = |command: &[&str]| {
            let value = values.get_mut(command[1]).unwrap();
            match (command[0], value.parse::<i64>()) {
                ("GET", _) => {}
                ("SET", _) => return (*value = command[2].to_owned(), "OK".to_owned()).1,
                ("INCRBY", Ok(number)) => {
                    *value = (number + command[2].parse::<i64>().unwrap()).to_string()
                }
                ("DECRBY", Ok(number)) => {
                    *value = (number - command[2].parse::<i64>().unwrap()).to_string()
                }
                _ => return "error".to_owned(),
            }
            value.clone()
        };
        let (mut queue, mut watched, mut will_run) = (None::<Vec<&[&str]>>, None, true);
        let mut replies = Vec::new();
        for (command, sent) in self.commands.iter().zip(&self.problem.commands) {
            let mut reply = "OK".to_owned();
            match (command[0], &mut queue) {
                _ if sent.client == Some("bob") => {
                    will_run &= command[0] == "GET" || watched != Some(command[1]);
                    reply = run(command);
                }
                ("WATCH", _) => watched = Some(command[1]),
                ("UNWATCH", _) => (watched, will_run) = (None, true),
                ("MULTI", _) => queue = Some(Vec::new()),
                ("EXEC", Some(queue)) if will_run => {
                    reply = queue.iter().map(|queued| run(queued)).collect::<Vec<_>>().join(" ")
                }
                ("EXEC" | "DISCARD", _) => reply = "nil".to_owned(),
                (verb, queue) => {
                    will_run &= verb == "GET" || command.len() == 3;
                    queue.as_mut().unwrap().push(command);
                    reply = "QUEUED".to_owned();
                }
            }
            replies.push(reply);
        }
        if self.kind == "server" { replies } else { replies.split_off(replies.len() - 1) }
    }
}
