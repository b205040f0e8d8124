//! Whether copying and pasting had anything to work on.

methods! {
    /// Nothing in a secret field.
    Method selectedText: SelectedText -> String;
    /// How many pastes have gone into the frame's fields since it was first asked.
    Method countPastes: CountPastes -> u32;
}
