use super::*;

macro_rules! events {
    ($($variant:ident($event:ty),)*) => {
        /// Something that happened inside the engine, with the names and numbers to tell it.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Event {
            $($variant($event),)*
        }

        $(impl From<$event> for Event {
            fn from(event: $event) -> Self {
                Self::$variant(event)
            }
        })*
    };
}

events! {
    Key(keyspace::KeyEvent),
    Table(table::TableEvent),
    Order(order::OrderEvent),
    Heap(expiry::HeapEvent),
    Deadlines(expiry::DeadlinesEvent),
    String(string::StringEvent),
    Bits(bits::BitsEvent),
    HyperLogLog(hyperloglog::HyperLogLogEvent),
    Listpack(listpack::ListpackEvent),
    Intset(intset::IntsetEvent),
    Quicklist(quicklist::QuicklistEvent),
    Probing(probing::ProbingEvent),
    Set(set::SetEvent),
    SkipList(skip_list::SkipListEvent),
    Geo(geo::GeoEvent),
    Log(stream::LogEvent),
    Group(stream::GroupEvent),
    Clients(clients::ClientsEvent),
    Timers(timers::TimersEvent),
    Loop(event_loop::LoopEvent),
    Scripting(scripting::ScriptingEvent),
}
