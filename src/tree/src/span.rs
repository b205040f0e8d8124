//! Pieces of one shared string, so that a page's thousands of small strings cost no allocations.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Appends `piece` to `store` and returns where it lies.
    pub fn push(store: &mut String, piece: &str) -> Self {
        store.push_str(piece);
        Self::new(store.len() - piece.len(), store.len())
    }

    #[inline]
    pub fn of(self, store: &str) -> &str {
        store.get(self.start as usize..self.end as usize).unwrap_or_default()
    }

    #[inline]
    pub fn bytes_of(self, store: &str) -> &[u8] {
        store.as_bytes().get(self.start as usize..self.end as usize).unwrap_or_default()
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    /// Its place once the text that began at `from` begins at `to`.
    pub fn moved(self, from: usize, to: usize) -> Self {
        Self::new(self.start as usize - from + to, self.end as usize - from + to)
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }
}
