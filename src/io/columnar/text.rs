//! A value of any type as a field of text.

use std::io::Write;

use arrow_buffer::i256;
use chrono::{DateTime, NaiveTime};

use super::array::Value;
use super::meaning::{Meaning, NANOS, SECONDS_IN_DAY, interval, whole, wide};
use crate::io::parse::Datum;

const JULIAN_DAY_OF_1970: i128 = 2_440_588;

pub(super) fn datum(value: Value<'_>) -> Datum<'_> {
    match value {
        Value::Null => Datum::Missing,
        Value::Scalar(meaning, bytes) => scalar(meaning, bytes),
        nested => {
            let mut json = Vec::new();
            push_json(&mut json, nested);
            Datum::Json(json.into())
        }
    }
}

fn push_json(out: &mut Vec<u8>, value: Value<'_>) {
    match value {
        Value::List(items, range) => {
            out.push(b'[');
            for at in range.clone() {
                out.extend((at > range.start).then_some(b','));
                push_json(out, items.value(at));
            }
            out.push(b']');
        }
        Value::Struct(members, at) => {
            out.push(b'{');
            for (nth, (name, member)) in members.iter().enumerate() {
                out.extend((nth > 0).then_some(b','));
                _ = write!(out, "{}:", serde_json::Value::from(name.as_str()));
                push_json(out, member.value(at));
            }
            out.push(b'}');
        }
        plain => match datum(plain) {
            Datum::Missing => out.extend_from_slice(b"null"),
            Datum::Json(json) => out.extend_from_slice(&json),
            Datum::Text(text) => _ = serde_json::to_writer(out, &String::from_utf8_lossy(&text)),
        },
    }
}

/// What has no better form is given in hexadecimal.
fn scalar(meaning: Meaning, bytes: &[u8]) -> Datum<'_> {
    let is_text = meaning == Meaning::Text || (meaning == Meaning::Binary && !bytes.contains(&0));
    if is_text && str::from_utf8(bytes).is_ok() {
        return Datum::Text(bytes.into());
    }
    match number(meaning, bytes) {
        Some(number) if number.ends_with("NaN") || number.ends_with("inf") => {
            Datum::Text(number.into_bytes().into())
        }
        Some(number) => Datum::Json(number.into_bytes().into()),
        None => {
            let hex = || bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            Datum::Text(time(meaning, bytes).unwrap_or_else(hex).into_bytes().into())
        }
    }
}

fn number(meaning: Meaning, bytes: &[u8]) -> Option<String> {
    Some(match meaning {
        Meaning::Flag => (bytes != [0]).to_string(),
        Meaning::Whole { is_signed, size } => whole(&bytes[..size.into()], is_signed).to_string(),
        Meaning::Float { size: 8 } => format!("{:?}", meaning.number(bytes)?),
        Meaning::Float { .. } => format!("{:?}", meaning.number(bytes)? as f32),
        Meaning::Decimal { scale, is_big_endian } => {
            let digits = i256::from_le_bytes(wide(bytes, is_big_endian)?).to_string();
            let (sign, digits) = digits.split_at(digits.starts_with('-').into());
            let places = usize::from(u8::try_from(scale.unsigned_abs()).ok()?);
            if scale <= 0 {
                let zeros = if digits == "0" { 0 } else { places };
                return Some(format!("{sign}{digits}{}", "0".repeat(zeros)));
            }
            let digits = format!("{digits:0>0$}", places + 1);
            let (before, after) = digits.split_at(digits.len() - places);
            format!("{sign}{before}.{after}")
        }
        _ => return None,
    })
}

/// As ISO 8601 has it, and in UTC if it has a zone. A duration, and a time that no calendar has,
/// are given as their ticks.
fn time(meaning: Meaning, bytes: &[u8]) -> Option<String> {
    let (second, day) = (i128::from(NANOS), i128::from(SECONDS_IN_DAY) * i128::from(NANOS));
    let ticks = || whole(bytes, true);
    let nanos = |ticks_in: u32, unit: i128| ticks() * unit / i128::from(ticks_in);
    let moment = |nanos: i128| {
        let seconds = nanos.div_euclid(second).try_into().ok()?;
        DateTime::from_timestamp(seconds, nanos.rem_euclid(second) as u32).map(|it| it.naive_utc())
    };
    let stamp = |nanos, is_utc| {
        moment(nanos).map(|moment| format!("{moment:?}{}", if is_utc { "Z" } else { "" }))
    };
    let shown = match meaning {
        Meaning::Date(ticks) => moment(nanos(ticks, day)).map(|moment| moment.date().to_string()),
        Meaning::Time(ticks) => Some(nanos(ticks, second))
            .filter(|nanos| (0..day).contains(nanos))
            .and_then(moment)
            .map(|moment| NaiveTime::to_string(&moment.time())),
        Meaning::Timestamp { ticks, is_utc } => stamp(nanos(ticks, second), is_utc),
        Meaning::Int96 { is_utc } => {
            let days = whole(&bytes[8..], true) - JULIAN_DAY_OF_1970;
            stamp(days * day + whole(&bytes[..8], true), is_utc)
        }
        Meaning::Interval => {
            let [months, days, nanos] = interval(bytes);
            let (sign, nanos) = (if nanos < 0 { "-" } else { "" }, nanos.abs());
            let seconds = format!("{sign}{}.{:09}", nanos / second, nanos % second);
            let seconds = seconds.trim_end_matches('0').trim_end_matches('.');
            Some(format!("P{months}M{days}DT{seconds}S"))
        }
        Meaning::Duration(_) => None,
        _ => return None,
    };
    Some(shown.unwrap_or_else(|| ticks().to_string()))
}
