//! What a command must be allowed before it runs.

use domshell_protocol::Tier;

bitflags::bitflags! {
    /// A set, because no tier implies another: a client may see cookies and yet change nothing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Needs: u8 {
        const NAVIGATE = 1;
        const WRITE = 1 << 1;
        const SENSITIVE = 1 << 2;
        /// Runs the client's own code in a page, to which the user consents apart. It always writes.
        const SCRIPT = 1 << 3 | Self::WRITE.bits();
    }
}

impl Needs {
    pub const READ: Self = Self::empty();

    /// The tiers that a grant must hold, the lowest first.
    pub fn tiers(self) -> impl Iterator<Item = Tier> {
        [(Self::NAVIGATE, Tier::Navigate), (Self::WRITE, Tier::Write), (Self::SENSITIVE, Tier::Sensitive)]
            .into_iter()
            .filter_map(move |(need, tier)| self.contains(need).then_some(tier))
    }

    pub fn highest(self) -> Tier {
        self.tiers().last().unwrap_or(Tier::Read)
    }

    /// Whether the command may make a page do something.
    pub fn changes_pages(self) -> bool {
        self.intersects(Self::NAVIGATE | Self::WRITE)
    }
}
