use domshell_inspect::rules::Effect;
use domshell_inspect::setup;
use serde_json::json;

use crate::commands::browse::page_options::check_script;
use crate::commands::prelude::*;

/// Run JavaScript first in every page and frame that the lane loads from now on; prints its id
#[derive(Parser)]
#[command(name = "addinitscript")]
pub struct AddInitScript {
    /// The code, in quotes
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    code: Vec<String>,
}

impl Command for AddInitScript {
    const NEEDS: Needs = Needs::SCRIPT;
    const EXAMPLES: &[&str] = &["addinitscript 'window.testing = true' && reload && removeinitscript --all"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (source, page) = (self.code.join(" "), setup::own_tab(cx).await?);
        check_script(cx, "the script", &source).await?;
        let id = setup::next_script_id(cx.inspector(), &cx.lane());
        setup::add(cx.inspector(), cx, page.as_ref(), vec![Effect::Script { id: id.clone(), source }]).await?;
        if cx.wants_json() { cx.print_json(&json!({ "identifier": id })) } else { cx.println(id) }
    }
}
