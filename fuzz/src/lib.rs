//! What the fuzz targets share. The tests run the same modules, on seeded damage and on past findings.

pub mod damage;
pub mod messages;
pub mod readers;

/// Makes a fuzz target of one of the [`readers`], or of a function in another module.
#[macro_export]
macro_rules! target {
    ($reader:ident) => {
        $crate::target!(readers::$reader);
    };
    ($module:ident::$reader:ident) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            $crate::$module::$reader(&chicane::files::decode(bytes));
        });

        // Most changes to single bytes end at the parser, so three in four change whole words and lines.
        libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
            let mut stream = chicane::random::Stream::new(seed.into());
            match std::str::from_utf8(&bytes[..size]) {
                Ok(text) if stream.below(4) > 0 => {
                    let text = $crate::damage::damaged(text, &mut stream);
                    let size = text.len().min(most);
                    bytes[..size].copy_from_slice(&text.as_bytes()[..size]);
                    size
                }
                _ => libfuzzer_sys::fuzzer_mutate(bytes, size, most),
            }
        });
    };
}
