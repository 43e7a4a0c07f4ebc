//! When a set leaves its encoding. The rules are Redis's, so OBJECT ENCODING agrees with it.

use super::Set;
use crate::engine::value::hash::Tally;
use crate::engine::value::{Contents, Edit};
use crate::structures::bytes::{Bytes, canonical_integer};
use crate::structures::hash_table::HashTable;
use crate::structures::listpack::{Element, Layout, Listpack};
use crate::trace::Tracer;
use crate::trace::keyspace::ConversionCause;

/// Why a listpack of `len` members and `bytes` of text cannot take `member` too.
#[inline]
pub(super) fn why_not_packed(
    len: usize,
    bytes: usize,
    member: &[u8],
    edit: &Edit,
) -> Option<ConversionCause> {
    let limit = edit.settings.set_max_listpack_value;
    let too_long = member.len() > limit || bytes + member.len() > Listpack::MOST_BYTES;
    let too_large = ConversionCause::TooLarge { setting: "set-max-listpack-value", limit };
    too_many_to_pack(len + 1, edit).or(too_long.then_some(too_large))
}

#[inline]
fn too_many_to_pack(len: usize, edit: &Edit) -> Option<ConversionCause> {
    let limit = edit.settings.set_max_listpack_entries;
    (len > limit).then_some(ConversionCause::TooMany { setting: "set-max-listpack-entries", limit })
}

impl Set {
    /// The set of these distinct members, in the smallest encoding that can hold them.
    pub fn of_distinct(members: &[Bytes], edit: &Edit) -> Self {
        let few = members.len() <= edit.settings.set_max_intset_entries;
        let mut set = Self::default();
        if !few || members.iter().any(|member| canonical_integer(member).is_none()) {
            set.become_packed(edit);
        }
        members.iter().for_each(|member| _ = set.add(member, edit));
        set
    }

    /// Skips the encodings that this many members would outgrow anyway.
    #[inline]
    pub(super) fn expect(&mut self, members: &[&[u8]], edit: &Edit) {
        let starts_as_intset = || {
            members.len() <= edit.settings.set_max_intset_entries
                && members.first().is_some_and(|first| canonical_integer(first).is_some())
        };
        if self.is_empty() && !starts_as_intset() {
            self.become_packed(edit);
        }
        self.leave_intset_if_over(members.len(), edit);
        if let (Self::Packed(_), Some(cause)) = (&*self, too_many_to_pack(members.len(), edit)) {
            self.become_table(cause, edit);
        }
    }

    #[inline]
    pub(super) fn leave_intset_if_over(&mut self, len: usize, edit: &Edit) {
        let limit = edit.settings.set_max_intset_entries;
        if len > limit && matches!(self, Self::Integers { .. }) {
            self.become_table(
                ConversionCause::TooMany { setting: "set-max-intset-entries", limit },
                edit,
            );
        }
    }

    /// Makes way for a member that is not an integer.
    #[cold]
    pub(super) fn leave_intset_for(&mut self, member: &[u8], edit: &Edit) {
        let longest = self.iter().max_by_key(|number| number.len()).unwrap_or_default();
        let fits = |text: &[u8]| why_not_packed(self.len(), 0, text, edit).is_none();
        if fits(member) && fits(&longest) {
            self.become_packed(edit);
        } else {
            self.become_table(ConversionCause::NotAnInteger, edit);
        }
    }

    fn become_packed(&mut self, edit: &Edit) {
        let Self::Integers { numbers, .. } = self else { return };
        let mut pack = Listpack::new(Layout::Members);
        for number in numbers.iter().map(Element::Integer) {
            number.with_text(|text| pack.push(&[text], &Tracer::off()));
        }
        self.convert_to(Self::Packed(pack), ConversionCause::NotAnInteger, edit);
    }

    #[cold]
    pub(super) fn become_table(&mut self, cause: ConversionCause, edit: &Edit) {
        let (mut members, mut tally) = (Box::new(HashTable::new(edit.table)), Tally::default());
        for member in self.iter() {
            members.insert(&member, (), &Tracer::off());
            tally.add(&member);
        }
        members.migrate(usize::MAX, &Tracer::off());
        self.convert_to(Self::Table { members, tally }, cause, edit);
    }

    fn convert_to(&mut self, new: Self, cause: ConversionCause, edit: &Edit) {
        let old = std::mem::replace(self, new);
        // A new set that starts in a larger encoding has nothing to convert.
        if !self.is_empty() {
            edit.converted(self, old.encoding(), cause);
        }
    }
}
