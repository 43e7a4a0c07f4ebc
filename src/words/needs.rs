//! What a message in Fluent needs from its caller and from its catalogue.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{self, Expression, InlineExpression, Pattern, PatternElement};

pub(super) type Names = BTreeSet<String>;

#[derive(Clone, Default)]
pub(super) struct Needs {
    pub arguments: Names,
    /// Those that it prints, rather than only chooses by.
    pub shown: Names,
    /// The messages that it includes.
    pub messages: Names,
    /// Terms and functions that do not exist, or that are given the wrong number of values.
    pub bad_calls: Names,
    /// The line breaks outside its choices.
    pub line_breaks: usize,
}

impl Needs {
    pub fn of(message: &ast::Message<&str>) -> Self {
        let mut needs = Self::default();
        message.value.iter().for_each(|pattern| needs.add_pattern(pattern));
        let elements = message.value.iter().flat_map(|pattern| &pattern.elements);
        let breaks = elements.map(|element| match element {
            PatternElement::TextElement { value } => value.matches('\n').count(),
            PatternElement::Placeable { .. } => 0,
        });
        Self { line_breaks: breaks.sum(), ..needs }
    }

    fn add_pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.add_expression(expression);
            }
        }
    }

    fn add_expression(&mut self, expression: &Expression<&str>) {
        match expression {
            Expression::Inline(inline) => self.add_inline(inline),
            Expression::Select { selector, variants } => {
                variants.iter().for_each(|variant| self.add_pattern(&variant.value));
                match selector {
                    InlineExpression::VariableReference { id } => {
                        _ = self.arguments.insert(id.name.into())
                    }
                    other => self.add_inline(other),
                }
            }
        }
    }

    fn add_inline(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => {
                self.arguments.insert(id.name.into());
                self.shown.insert(id.name.into());
            }
            InlineExpression::FunctionReference { id, arguments } => {
                arguments.positional.iter().for_each(|argument| self.add_inline(argument));
                if (id.name, arguments.positional.len()) != ("JOSA", 3) {
                    self.bad_calls.insert(id.name.into());
                }
            }
            InlineExpression::TermReference { id, .. } => _ = self.bad_calls.insert(id.name.into()),
            InlineExpression::MessageReference { id, .. } => {
                _ = self.messages.insert(id.name.into())
            }
            InlineExpression::Placeable { expression } => self.add_expression(expression),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
    }
}

/// A message, and those that it includes at any depth.
pub(super) fn with_included<'a>(
    id: &'a str,
    messages: &'a BTreeMap<String, Needs>,
) -> Vec<&'a str> {
    let (mut found, mut next) = (vec![id], 0);
    while let Some(&id) = found.get(next) {
        for inner in messages.get(id).into_iter().flat_map(|needs| &needs.messages) {
            found.extend((!found.contains(&inner.as_str())).then_some(inner.as_str()));
        }
        next += 1;
    }
    found
}

/// The names of one kind that a message and those that it includes have.
pub(super) fn gather(
    id: &str,
    messages: &BTreeMap<String, Needs>,
    kind: fn(&Needs) -> &Names,
) -> Names {
    let all = with_included(id, messages).into_iter().filter_map(|id| messages.get(id));
    all.flat_map(kind).cloned().collect()
}

/// Steps point at the lines of a listing by number, so its translation must have as many.
pub(super) fn is_listing(id: &str, needs: &Needs) -> bool {
    id.starts_with("code-") && needs.line_breaks > 0
}
