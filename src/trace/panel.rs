//! The one table of panels, and the types that come from it.

use super::table::Role;
use super::*;

/// Hands the table of panels to the macro `$reader`.
///
/// A row has the panel, its names for `:view`, its title, its slot in the scene, and each window
/// that it draws, with the module of `ui/panels/` that lays it out. Panels that share a slot stand
/// in for one another, and the first of them names the place.
macro_rules! panel_table {
    ($reader:ident) => { $reader! {
        Buckets: ["buckets"], msg!("panel-buckets"), Some(Slot::Buckets), [Table(table::TableWindow) by buckets];
        Lru: ["lru", "eviction"], msg!("panel-lru"), Some(Slot::Order), [List(order::ListWindow) by lru];
        Lfu: ["lfu"], msg!("panel-lfu"), Some(Slot::Order), [Frequency(order::FrequencyWindow) by frequency];
        Pool: ["pool"], msg!("panel-pool"), Some(Slot::Order), [Pool(order::PoolWindow) by pool];
        Heap: ["heap"], msg!("panel-heap"), Some(Slot::Expiry), [Heap(expiry::HeapWindow) by heap];
        Deadlines: ["expiry", "deadlines"], msg!("panel-deadlines"), Some(Slot::Expiry), [Deadlines(expiry::DeadlinesWindow) by deadlines];
        Memory: ["memory"], msg!("panel-memory"), Some(Slot::Memory), [Memory(keyspace::MemoryWindow) by memory];
        Value: ["value"], msg!("panel-value"), Some(Slot::Value), [
            String(string::StringWindow) by string,
            Bits(bits::BitsWindow) by bits,
            HyperLogLog(hyperloglog::HyperLogLogWindow) by hyperloglog,
            Listpack(listpack::ListpackWindow) by listpack,
            Intset(intset::IntsetWindow) by intset,
            Quicklist(quicklist::QuicklistWindow) by quicklist,
            Probing(probing::ProbingWindow) by probing,
            SkipList(skip_list::SkipListWindow) by skip_list,
            Stream(stream::StreamWindow) by stream,
            Geo(geo::GeoWindow) by geo
        ];
        Clients: ["clients"], msg!("panel-clients"), Some(Slot::Clients), [Clients(clients::ClientsWindow) by clients];
        Timers: ["timers"], msg!("panel-timers"), Some(Slot::Timers), [Timers(timers::TimersWindow) by timers];
        Traffic: ["traffic"], msg!("panel-traffic"), Some(Slot::Traffic), [Traffic(traffic::TrafficWindow) by traffic];
        Loop: ["loop"], msg!("panel-loop"), Some(Slot::Loop), [Loop(event_loop::LoopWindow) by event_loop];
        Keys: ["keys"], msg!("panel-keys"), Some(Slot::Keys), [Prefixes(prefixes::PrefixesWindow) by prefixes];
        Entry: ["entry"], msg!("panel-entry"), Some(Slot::Entry), [Entry(entry::EntryWindow) by entry];
        Code: ["code"], msg!("panel-code"), None, [];
        Replies: ["replies"], msg!("panel-replies"), None, [];
    } };
}
pub(crate) use panel_table;

macro_rules! panels_and_windows {
    ($($panel:ident: [$($name:literal),+], $title:expr, $slot:expr,
        [$($variant:ident($window:ty) by $module:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Panel {
            $($panel,)*
        }

        impl Panel {
            pub const ALL: &[Self] = &[$(Self::$panel,)*];

            /// What `:view` takes. The first is the one that `--explain` prints.
            pub fn names(self) -> &'static [&'static str] {
                match self {
                    $(Self::$panel => &[$($name),+],)*
                }
            }

            pub fn slot(self) -> Option<Slot> {
                match self {
                    $(Self::$panel => $slot,)*
                }
            }
        }

        /// A bounded description of one structure at one instant.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Window {
            $($($variant(Box<$window>),)*)*
        }

        impl Window {
            pub fn panel(&self) -> Panel {
                match self {
                    Self::Table(table) if table.role == Role::Value => Panel::Value,
                    $($(Self::$variant(_) => Panel::$panel,)*)*
                }
            }

            /// The memory it holds, for the history's budget.
            pub fn bytes(&self) -> usize {
                match self {
                    $($(Self::$variant(window) => size_of::<$window>() + window.owned_bytes(),)*)*
                }
            }
        }

        $($(impl From<$window> for Window {
            fn from(window: $window) -> Self {
                Self::$variant(Box::new(window))
            }
        })*)*
    };
}

panel_table!(panels_and_windows);

impl Panel {
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|panel| panel.names().contains(&name))
    }

    /// The panel that names this one's place on the screen.
    pub fn place(self) -> Self {
        let shares_slot = |other: &Self| self.slot().is_some() && other.slot() == self.slot();
        Self::ALL.iter().copied().find(shares_slot).unwrap_or(self)
    }
}

impl Window {
    pub fn slot(&self) -> Slot {
        // Only a panel with a slot has windows.
        self.panel().slot().unwrap_or(Slot::Value)
    }
}
