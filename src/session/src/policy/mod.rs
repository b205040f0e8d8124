//! What a client may do: tiers, sites, and the audit trail.

mod audit;
mod blocking;
mod needs;
mod request_rules;
mod sites;
mod tab_fence;
mod tiers;

pub use audit::AuditTrail;
pub use blocking::PopupGuard;
pub(crate) use blocking::{end_popup_guard, refresh_fence, remove_fence};
pub use needs::Needs;
pub use sites::{Sites, is_blank, site_of};
pub(crate) use sites::{consent_site, without_www};
pub(crate) use tab_fence::{TabFence, TabFences, fence_tab, observe, restore};
pub(crate) use tiers::{check_needs, narrower};
