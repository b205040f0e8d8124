//! A tab that may be sent elsewhere or closed.

use std::rc::Rc;

use delegate::delegate;
use domshell_browser::{Arrival, Step, TabId, TabInfo};

use super::{Address, Tab};
use crate::Caller;
use crate::error::Result;
use crate::oversight::Permit;

/// It is the caller's own, or on a site within their reach. Its page cannot be read: one of their own may have strayed.
pub struct TabToLeave {
    pub id: TabId,
    pub(super) unchecked: domshell_browser::Tab,
}

/// Where a tab has got to, within the caller's limits.
pub struct Landing {
    /// As the caller may see it.
    pub info: TabInfo,
    /// A redirect may have led to a site that the user has yet to allow.
    pub page: Result<Tab>,
}

impl Caller {
    pub async fn tab_to_leave(&self, id: TabId) -> Result<TabToLeave> {
        let (info, tab) = (self.listed_tab(id).await?, self.session.browser.tab(id));
        self.check_not_with_person(id)?;
        let is_own = self.lane().state().opened.contains(&id);
        if !is_own {
            self.reach_blank_page(&info).await?;
            if self.sites().lacks_consent(info.address()) {
                self.obtain(Permit::Visit, &[info.address()]).await?;
            }
        }
        tab.thaw(&info).await;
        self.prepare_to_act(&tab).await?;
        Ok(TabToLeave { id, unchecked: tab })
    }

    /// It asks the user nothing.
    pub async fn landing(&self, tab: &TabToLeave) -> Result<Landing> {
        let info = tab.info().await?;
        self.limits().check(info.address())?;
        let page = self.sites().check(info.address()).map(|()| Tab { id: tab.id, unchecked: tab.unchecked.clone() });
        Ok(Landing { info: self.shown(info), page })
    }
}

impl TabToLeave {
    pub async fn go(&self, step: Step<&Address>) -> Result<Arrival> {
        let step = match step {
            Step::To(address) => Step::To(&**address),
            Step::Back => Step::Back,
            Step::Forward => Step::Forward,
            Step::Reload => Step::Reload,
            Step::Resend => Step::Resend,
        };
        Ok(self.unchecked.go(step).await?)
    }

    delegate! {
        to self.unchecked {
            pub fn force_leaving(&self) -> Rc<()>;
            pub fn has_dropped_work(&self) -> bool;
            pub async fn http_error(&self) -> Option<u16>;
        }
        #[expr(Ok($?))]
        to self.unchecked {
            /// Its address is not yet fit to be shown.
            pub async fn info(&self) -> Result<TabInfo>;
            pub async fn attach(&self) -> Result<()>;
            pub async fn close(&self) -> Result<()>;
        }
    }
}
