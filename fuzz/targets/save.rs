#![no_main]

chicane_fuzz::target!(save);
