//! The extension APIs that the scripted browser has, by name.

use serde_json::{Value, json};

use super::{Answer, Browser, Outcome, number, text};

impl Browser {
    pub(super) fn call_chrome(&mut self, function: &str, args: &Value, answer: Answer) {
        if function == "debugger.sendCommand" {
            return self.send_command(number(&args[0]["tabId"]), text(&args[1]).to_owned(), args[2].clone(), answer);
        }
        let outcome = self.call_at_once(function, &args[0], &args[1]);
        self.answer(answer, outcome);
    }

    fn call_at_once(&mut self, function: &str, first: &Value, second: &Value) -> Outcome {
        let tab_named = || number(&first["tabId"]);
        Ok(match function {
            "tabs.query" => self.query_tabs(first),
            "tabs.get" => self.tab(number(first))?.info(),
            "tabs.create" => self.create_tab(first)?,
            "tabs.update" => json!(self.navigate(number(first), text(&second["url"]), None)?),
            "tabs.reload" => json!(self.reload(number(first))?),
            "tabs.remove" => json!(self.close(number(first))?),
            "tabs.group" => self.group_tabs(first)?,
            "tabs.ungroup" => json!(self.set_group(number(first), None)?),
            "tabGroups.get" => self.group_info(number(first))?,
            "tabGroups.query" => self.all_groups(),
            "tabGroups.update" => json!(self.name_group(number(first), text(&second["title"]))),
            "windows.getAll" => self.all_windows(),
            "webNavigation.getAllFrames" => self.tab(tab_named())?.frame_infos(),
            "debugger.attach" => json!(self.attach(tab_named())?),
            "debugger.detach" => json!(self.detach(tab_named())?),
            "debugger.getTargets" => self.debugger_targets(),
            "declarativeNetRequest.getSessionRules" => self.run.rules.all(),
            "declarativeNetRequest.updateSessionRules" => json!(self.run.rules.update(first)?),
            // The probe sees a page's timers without it.
            "scripting.executeScript" if first["files"] == json!(["injected/timers.js"]) => json!([]),
            "scripting.executeScript" if first["files"] == json!(["injected/platform.js"]) => {
                json!([{ "result": "Linux x86_64" }])
            }
            "runtime.getPlatformInfo" => json!({ "os": "linux" }),
            "action.setBadgeText" | "action.setBadgeBackgroundColor" | "action.setTitle" => Value::Null,
            "offscreen.createDocument" | "offscreen.closeDocument" => Value::Null,
            _ => match function.rsplit_once('.') {
                Some(("storage.local", method)) => self.local_storage.call(method, first)?,
                Some(("storage.session", method)) => self.run.session_storage.call(method, first)?,
                _ => panic!("the scripted browser has no {function}"),
            },
        })
    }
}
