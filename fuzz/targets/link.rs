#![no_main]

chicane_fuzz::target!(link);
