//! What a client may do: tiers, sites, and the audit trail.

mod audit;
mod blocking;
mod needs;
mod request_rules;
mod sites;
mod tab_fence;
mod tiers;

pub use audit::AuditTrail;
pub use blocking::{end_popup_guard, fence_lane, guard_popups, refresh_fence, remove_fence};
pub use needs::Needs;
pub use sites::{Sites, consent_site, is_blank, site_of, without_www};
pub use tab_fence::{fence_tab, observe, restore};
pub use tiers::{check_needs, narrower};
