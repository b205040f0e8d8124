//! The converter's wasm module behind the engine's trait.

use domshell_browser::platform::{Converter, Pending};
use domshell_document::Sheet;
use futures::FutureExt;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::platform::{Glue, text_of};

#[wasm_bindgen]
extern "C" {
    /// From `extension/worker/converter.js`.
    #[wasm_bindgen(method)]
    fn convert(this: &Glue, name: &str, args: Vec<JsValue>) -> Promise;
}

impl Converter for Glue {
    fn capture_of_html(&self, html: &str, url: &str, with_noscript: bool) -> Pending<String> {
        text_of(self.convert("captureOfHtml", vec![html.into(), url.into(), with_noscript.into()]))
    }

    fn html_of_pdf(&self, facts_json: &str) -> Pending<String> {
        text_of(self.convert("htmlOfPdf", vec![facts_json.into()]))
    }

    fn html_of_workbook(&self, bytes: &[u8]) -> Pending<String> {
        text_of(self.convert("htmlOfWorkbook", vec![Uint8Array::from(bytes).into()]))
    }

    fn sheets(&self, bytes: &[u8]) -> Pending<Vec<Sheet>> {
        let json = text_of(self.convert("sheets", vec![Uint8Array::from(bytes).into()]));
        json.map(|json| serde_json::from_str(&json?).map_err(|error| error.to_string())).boxed_local()
    }

    fn media_type(&self, file_name: &str) -> Pending<String> {
        text_of(self.convert("mediaType", vec![file_name.into()]))
    }
}
