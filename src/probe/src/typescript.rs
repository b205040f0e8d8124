//! Keeps `extension/probe/methods.d.ts` true to the declarations.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::capture::FACTS;
use crate::{CAPTURE_VERSION, FIELD_END, Failure, Report};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../extension/probe/methods.d.ts");

pub struct Declarations {
    config: Config,
    methods: BTreeMap<&'static str, String>,
    shapes: BTreeMap<String, String>,
}

impl Declarations {
    pub fn method<M: TS + 'static, Reply: TS + 'static>(&mut self, name: &'static str, takes_element: bool) {
        M::visit_dependencies(self);
        self.visit::<Reply>();
        let args = match (M::inline(&self.config), takes_element) {
            (none, true) if none == "null" => "{ id: number }".into(),
            (none, false) if none == "null" => "void".into(),
            (fields, true) => fields.replacen('{', "{ id: number,", 1),
            (fields, false) => fields,
        };
        let reply = Some(Reply::name(&self.config)).filter(|reply| reply != "null").unwrap_or("void".into());
        let is_new = self.methods.insert(name, format!("{name}: {{ args: {args}, reply: {reply} }};")).is_none();
        assert!(is_new, "{name} is declared twice");
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only a type that derives `TS` has a path.
        if T::output_path().is_some() && self.shapes.insert(T::ident(&self.config), T::decl(&self.config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

/// One declaration a line, without the comments that ts-rs copies into it.
fn lines(declarations: impl IntoIterator<Item = String>, indent: &str) -> String {
    let line = |declaration: String| {
        let code = declaration.lines().filter(|line| !line.starts_with("/**") && !line.starts_with(" *"));
        format!("{indent}{}\n", code.collect::<String>().replace(", }", " }"))
    };
    declarations.into_iter().map(line).collect()
}

fn fact_letters() -> impl Iterator<Item = String> {
    FACTS.iter().map(|&fact| {
        let mut name = format!("{fact:?}");
        name[..1].make_ascii_lowercase();
        format!("{name}: \"{}\";", fact as u8 as char)
    })
}

fn file() -> String {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, methods: BTreeMap::new(), shapes: BTreeMap::new() };
    let modules = [
        crate::accounts::declare,
        crate::capture::declare,
        crate::choices::declare,
        crate::fields::declare,
        crate::input::declare,
        crate::inspect::audit::declare,
        crate::inspect::clipboard::declare,
        crate::inspect::page_tools::declare,
        crate::inspect::timing::declare,
        crate::lists::declare,
        crate::menus::declare,
        crate::page::declare,
        crate::person::declare,
        crate::read::declare,
        crate::requests::declare,
        crate::widgets::declare,
    ];
    modules.iter().for_each(|declare| declare(&mut all));
    all.visit::<Failure>();
    all.visit::<Report>();
    let (methods, shapes) = (lines(all.methods.into_values(), "    "), lines(all.shapes.into_values(), "  "));
    let (facts, field_end) = (lines(fact_letters(), "    "), FIELD_END.escape_unicode());
    format!(
        "// Made from src/probe by `DOMSHELL_UPDATE_DOCS=1 cargo test -p domshell-probe`. Change it there.

declare namespace Probe {{
  type Name = keyof Methods;
  type Method<N extends Name> = (args: Methods[N][\"args\"]) => Methods[N][\"reply\"];
  type AsyncMethod<N extends Name> = (args: Methods[N][\"args\"]) => Promise<Methods[N][\"reply\"]>;

  interface Methods {{
{methods}  }}

{shapes}
  type CaptureVersion = \"{CAPTURE_VERSION}\";
  type FieldEnd = \"{field_end}\";
  interface FactLetters {{
{facts}  }}
}}
"
    )
}

#[test]
fn the_types_for_javascript_are_current() {
    if std::env::var_os("DOMSHELL_UPDATE_DOCS").is_some() {
        std::fs::write(FILE, file()).unwrap();
    }
    let is_current = std::fs::read_to_string(FILE).is_ok_and(|written| written == file());
    assert!(is_current, "extension/probe/methods.d.ts is out of date; run this test with DOMSHELL_UPDATE_DOCS=1");
}

/// The tree keeps an element's facts in 64 bits, one for each letter.
#[test]
fn facts_are_letters() {
    assert!(FACTS.iter().all(|&fact| (fact as u8).is_ascii_alphabetic()));
}
