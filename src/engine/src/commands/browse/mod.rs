//! Commands that move between tabs, pages and directories.

mod arrival;
pub mod force;
pub mod listing;
pub mod page_options;

crate::command::commands! { "Browsing":
    open::Open,
    navigate::Navigate,
    back::Back,
    forward::Forward,
    reload::Reload,
    close::Close,
    tabs::Tabs,
    windows::Windows,
    tab::Tab,
    window::Window,
    here::Here,
    cd::Cd,
    pwd::Pwd,
    group::Group,
    groups::Groups,
}
