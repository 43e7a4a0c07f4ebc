//! The two functions that the page's worker calls. Each side reads only memory that Rust owns.

#![allow(unsafe_code, reason = "exporting a function by name is an unsafe attribute")]

use std::cell::RefCell;

use super::Page;

thread_local! {
    /// A request on its way in, and then its answer.
    static LETTER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

/// Returns where to write a request of this many bytes.
#[unsafe(no_mangle)]
extern "C" fn keyglass_request(bytes: usize) -> *mut u8 {
    LETTER.with_borrow_mut(|letter| {
        *letter = vec![0; bytes];
        letter.as_mut_ptr()
    })
}

/// Acts on that request, and returns where the answer is. It ends with a zero byte.
#[unsafe(no_mangle)]
extern "C" fn keyglass_answer() -> *const u8 {
    LETTER.with_borrow_mut(|letter| {
        let request = serde_json::from_slice(letter).unwrap_or_default();
        let answer = PAGE
            .with_borrow_mut(|page| page.get_or_insert_with(|| Page::new(&request)).turn(&request));
        *letter = format!("{answer}\0").into_bytes();
        letter.as_ptr()
    })
}
