//! Commands on a page as a whole: scripts, waits, dialogs and pictures.

mod model_picture;

crate::command::commands! { "Page":
    js::Js,
    call::CallFunction,
    wait::Wait,
    dialog::Dialog,
    pushstate::PushState,
    screenshot::Screenshot,
    highlight::Highlight,
    downloads::Downloads,
    ask::Ask,
    pick::Pick,
}
