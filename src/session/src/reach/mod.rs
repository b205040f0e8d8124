//! What a command can reach. Each type here is made only by its check, and nothing else leads to a page.
//!
//! ```
//! # use domshell_browser::{ImageFormat, Step};
//! # async fn command(caller: domshell_session::Caller) -> domshell_session::error::Result<()> {
//! caller.read(&caller.tab(7).await?).await?;
//! caller.tab_to_picture(7).await?.picture(ImageFormat::Png.into(), None).await?;
//! caller.tab_to_leave(7).await?.go(Step::To(&caller.address_to_load("example.com").await?)).await?;
//! # Ok(()) }
//! ```
//!
//! The browser itself is out of reach:
//!
//! ```compile_fail,E0616
//! # use domshell_browser::{ImageFormat, Step};
//! # async fn command(caller: domshell_session::Caller) -> domshell_session::error::Result<()> {
//! caller.session.browser.tab(7);
//! # Ok(()) }
//! ```
//!
//! One check does not stand in for another:
//!
//! ```compile_fail,E0308
//! # use domshell_browser::{ImageFormat, Step};
//! # async fn command(caller: domshell_session::Caller) -> domshell_session::error::Result<()> {
//! caller.read(&caller.tab_to_leave(7).await?).await?;
//! # Ok(()) }
//! ```
//!
//! ```compile_fail,E0599
//! # use domshell_browser::{ImageFormat, Step};
//! # async fn command(caller: domshell_session::Caller) -> domshell_session::error::Result<()> {
//! caller.tab(7).await?.picture(ImageFormat::Png.into(), None).await?;
//! # Ok(()) }
//! ```
//!
//! And no tab loads an address that has had none:
//!
//! ```compile_fail,E0308
//! # use domshell_browser::{ImageFormat, Step};
//! # async fn command(caller: domshell_session::Caller) -> domshell_session::error::Result<()> {
//! caller.tab_to_leave(7).await?.go(Step::To(&domshell_browser::parse_address("example.com")?)).await?;
//! # Ok(()) }
//! ```

mod address;
mod fetch;
mod leaving;
mod listing;
mod opening;
mod picture;
mod reading;
mod realm;
mod site;
mod tab;
mod whole_browser;

pub use address::Address;
pub use leaving::{Landing, TabToLeave};
pub use picture::{Film, Shot, TabToPicture};
pub(crate) use reading::Seen;
pub use realm::Realm;
pub use site::{Site, SiteFrame};
pub use tab::Tab;
pub use whole_browser::{Trace, WholeBrowser};

use crate::Caller;
use crate::oversight::Permit;
use crate::policy::Sites;

impl Caller {
    pub fn sites(&self) -> Sites {
        self.limits().within(self.consented(Permit::Visit))
    }

    /// What the client's flags and the user's blocked sites leave, before any consent.
    pub fn limits(&self) -> Sites {
        self.session.limits_of(&self.grant, self.call.client.hello.kind)
    }
}
