//! Variables and functions one by one, so that a host can store only those that have changed.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Shell;
use crate::ast::Function;
use crate::limits::MAX_STORED_VALUE;
use crate::parse::parse_function_body;
use crate::value::Value;

/// What one name stands for: a variable, a function, or one of each.
#[derive(Default, Serialize, Deserialize)]
pub struct Definition {
    #[serde(skip_serializing_if = "Option::is_none")]
    variable: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<Rc<Function>>,
}

impl Definition {
    /// There is nothing to store under the name.
    pub fn is_empty(&self) -> bool {
        self.variable.is_none() && self.function.is_none()
    }

    fn source(&self) -> Option<&str> {
        self.function.as_ref().map(|function| &*function.source)
    }
}

impl Shell {
    /// The names that are to be stored otherwise than for `earlier`. Quick if this shell began as a copy of that one.
    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = (&'a str, Definition)> {
        let variables = self.variables.table().unshared_names(earlier.variables.table());
        let functions = self.functions.unshared_names(&earlier.functions);
        let names: BTreeSet<_> =
            variables.chain(functions).chain(self.unstored.unshared_names(&earlier.unstored)).collect();
        names.into_iter().filter_map(|name| {
            let (new, old) = (self.definition(name), earlier.definition(name));
            (new.variable != old.variable || new.source() != old.source()).then_some((name, new))
        })
    }

    /// Takes back what [`Shell::changes_since`] gave.
    pub fn define(&mut self, name: &str, Definition { variable, function }: &Definition) {
        if let Some(value) = variable {
            self.variables.insert(name, value.clone());
        }
        if let Some(function) = function {
            self.functions.insert(name, function.clone());
        }
    }

    /// Variables and functions whose text `is_secret` go on working, but are no longer stored.
    pub fn keep_out_of_storage(&mut self, is_secret: impl Fn(&str) -> bool) {
        let variables = self.variables.table().iter().map(|(name, value)| (name, &*value.text));
        let functions = self.functions.iter().map(|(name, function)| (name, &*function.source));
        for (name, _) in variables.chain(functions).filter(|(_, text)| is_secret(text)) {
            self.unstored.insert(name, ());
        }
    }

    fn definition(&self, name: &str) -> Definition {
        if self.unstored.contains(name) {
            return Definition::default();
        }
        let variable = self.variables.get(name).filter(|value| value.text.len() <= MAX_STORED_VALUE);
        Definition { variable: variable.cloned(), function: self.functions.get(name).cloned() }
    }
}

impl Serialize for Function {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Function {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = String::deserialize(deserializer)?;
        let body = parse_function_body(&source).map_err(serde::de::Error::custom)?;
        Ok(Self { source: source.into(), body, line: 1, start: 0, script: OnceCell::new() })
    }
}
