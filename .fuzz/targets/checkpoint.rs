//! A checkpoint loads or is refused, and is never changed by that.
#![no_main]

use sprague::{Limits, Play, Table};

libfuzzer_sys::fuzz_target!(|data: (Option<[u16; 4]>, &[u8])| {
    // Half of the inputs get a header with right checksums, to reach what lies behind them.
    let mut bytes = Vec::new();
    if let Some(fields) = data.0 {
        let body = [b"0.6", data.1].concat();
        bytes.extend(b"sprague\0ckpt\x01\0\0\0");
        let length = 56 + body.len() as u64;
        let usual = [data.1.len() as u64, length, length, 3];
        bytes.extend(usual.iter().zip(fields).flat_map(|(usual, change)| (usual ^ u64::from(change)).to_le_bytes()));
        bytes.extend(crc32fast::hash(&body).to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes.extend(b"0.6");
    }
    bytes.extend(data.1);
    let path = std::env::temp_dir().join(format!("sprague-fuzz-{}", std::process::id()));
    std::fs::write(&path, &bytes).unwrap();
    let mut table = Table::new(&"0.6".parse().unwrap(), Play::Normal, Limits::default()).unwrap();
    if table.use_checkpoint(&path).is_ok() {
        let _ = table.summary(0.into()..=(data.1.len() as u64 + 20).into());
    }
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
    std::fs::remove_file(path).unwrap();
});
