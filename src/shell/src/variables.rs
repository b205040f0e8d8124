//! A shell's variables, within their limits.

use serde::Deserialize;

use crate::ast::is_name;
use crate::limits::{MAX_TEXT, MAX_VARIABLES, too_much_text};
use crate::table::Table;
use crate::value::Value;

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Table<Value>")]
pub(crate) struct Variables {
    table: Table<Value>,
    /// Of all the values together.
    bytes: usize,
}

impl From<Table<Value>> for Variables {
    fn from(table: Table<Value>) -> Self {
        Self { bytes: table.iter().map(|(_, value)| value.text.len()).sum(), table }
    }
}

impl Variables {
    pub fn table(&self) -> &Table<Value> {
        &self.table
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.table.get(name)
    }

    pub fn assign(&mut self, name: &str, value: Value) -> Result<(), String> {
        // `PWD` is set before every command, which should not unshare its bucket.
        if self.get(name) != Some(&value) {
            self.check_room(name, value.text.len())?;
            self.insert(name, value);
        }
        Ok(())
    }

    pub fn append(&mut self, name: &str, more: &Value) -> Result<(), String> {
        self.check_room(name, self.bytes_of(name) + more.text.len())?;
        let mut value = self.remove(name).unwrap_or_default();
        value.append(more);
        self.insert(name, value);
        Ok(())
    }

    /// For a value that a shell has held before, so the limits are not checked.
    pub fn insert(&mut self, name: &str, value: Value) {
        self.bytes = self.bytes - self.bytes_of(name) + value.text.len();
        self.table.insert(name, value);
    }

    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.table.remove(name).inspect(|old| self.bytes -= old.text.len())
    }

    fn bytes_of(&self, name: &str) -> usize {
        self.get(name).map_or(0, |value| value.text.len())
    }

    fn check_room(&self, name: &str, bytes: usize) -> Result<(), String> {
        if !is_name(name) {
            return Err(format!("`{name}` is not a variable's name; use letters, digits and _"));
        }
        if self.table.len() >= MAX_VARIABLES && !self.table.contains(name) {
            return Err(format!("there are already {MAX_VARIABLES} variables; unset some"));
        }
        if self.bytes - self.bytes_of(name) + bytes > MAX_TEXT {
            return Err(too_much_text("the text in variables"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn appending_seldom_moves_the_text() {
        let (mut variables, more) = (Variables::default(), Value::new("0123456789", false));
        let mut addresses: Vec<_> = (0..10_000)
            .map(|_| variables.append("x", &more).ok().and(variables.get("x")).map(|value| value.text.as_ptr()))
            .collect();
        addresses.dedup();
        assert!(addresses.len() < 30, "{} moves", addresses.len());
        assert_eq!((variables.bytes_of("x"), variables.bytes), (100_000, 100_000));
    }
}
