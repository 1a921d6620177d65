//! Arrow's arrays as ours, with their bytes left where they are.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{ByteArrayType, ByteViewType};
use arrow_array::{
    Array as Arrow, GenericByteArray, GenericByteViewArray, OffsetSizeTrait, make_array,
};
use arrow_buffer::{OffsetBuffer, ScalarBuffer};
use arrow_schema::{DataType, Field};

use crate::io::columnar::array::{Array, Packed, Scalars};
use crate::io::columnar::meaning::{Meaning, whole};
use crate::io::columnar::tensor::Permutation;

pub(super) fn to_array(array: &dyn Arrow, field: &Field) -> Array {
    let values = values(array, field);
    match array.nulls().filter(|nulls| nulls.null_count() > 0).cloned() {
        Some(nulls) => values.pick(move |at| nulls.is_valid(at).then_some(at)),
        None => values,
    }
}

/// Whatever stands at each place, null or not.
fn values(array: &dyn Arrow, field: &Field) -> Array {
    match array.data_type() {
        DataType::List(item) => {
            let all = array.as_list::<i32>();
            lists(all.offsets(), to_array(all.values(), item))
        }
        DataType::LargeList(item) => {
            let all = array.as_list::<i64>();
            lists(all.offsets(), to_array(all.values(), item))
        }
        DataType::Map(entry, _) => {
            lists(array.as_map().offsets(), to_array(array.as_map().entries(), entry))
        }
        DataType::ListView(item) => {
            let all = array.as_list_view::<i32>();
            views(all.offsets(), all.sizes(), to_array(all.values(), item))
        }
        DataType::LargeListView(item) => {
            let all = array.as_list_view::<i64>();
            views(all.offsets(), all.sizes(), to_array(all.values(), item))
        }
        DataType::FixedSizeList(item, length) => {
            let mut items = to_array(array.as_fixed_size_list().values(), item);
            if let Some(permutation) = Permutation::of(field) {
                items = permutation.arrange(items);
            }
            Array::Even(*length as usize, items.into())
        }
        DataType::Struct(fields) => {
            let members = fields.iter().zip(array.as_struct().columns());
            Array::Struct(members.map(|(it, own)| (it.name().clone(), to_array(own, it))).collect())
        }
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let (keys, all) = (numbers(dictionary.keys()), dictionary.values());
            let values = to_array(all, field).pick(move |at| Some(keys(at)));
            match scalars(all).filter(|_| all.null_count() == 0) {
                Some(categories) => Array::Categorical(Arc::from(categories), values.into()),
                None => values,
            }
        }
        DataType::RunEndEncoded(_, own) => {
            let runs = array.to_data();
            let [ends, values] = [0, 1].map(|nth| make_array(runs.child_data()[nth].clone()));
            let (ends, skipped): (Vec<_>, _) =
                ((0..ends.len()).map(numbers(&ends)).collect(), runs.offset());
            let run = move |at| Some(ends.partition_point(|&end| end <= skipped + at));
            to_array(&values, own).pick(run)
        }
        DataType::Union(fields, _) => {
            let (all, ids): (_, Vec<_>) =
                (array.as_union().clone(), fields.iter().map(|(id, _)| id).collect());
            let choices = fields.iter().map(|(id, it)| to_array(all.child(id), it)).collect();
            let place = move |at| {
                Some((ids.iter().position(|&id| id == all.type_id(at))?, all.value_offset(at)))
            };
            Array::Picked(Box::new(place), choices)
        }
        other => match Meaning::of_arrow(other).zip(scalars(array)) {
            Some((meaning, scalars)) => Array::Scalars(meaning, scalars),
            None => Array::nulls(),
        },
    }
}

fn lists<O: OffsetSizeTrait>(offsets: &OffsetBuffer<O>, items: Array) -> Array {
    let offsets = offsets.clone();
    let range = move |at: usize| offsets[at].as_usize()..offsets[at + 1].as_usize();
    Array::Lists(Box::new(range), items.into())
}

fn views<O: OffsetSizeTrait>(
    starts: &ScalarBuffer<O>,
    sizes: &ScalarBuffer<O>,
    items: Array,
) -> Array {
    let (starts, sizes) = (starts.clone(), sizes.clone());
    let range = move |at: usize| starts[at].as_usize()..(starts[at] + sizes[at]).as_usize();
    Array::Lists(Box::new(range), items.into())
}

/// The values of an array of whole numbers that are not negative.
fn numbers(array: &dyn Arrow) -> impl Fn(usize) -> usize + Send + Sync + use<> {
    let all = scalars(array).expect("keys and the ends of runs are numbers");
    move |at| whole(all.get(at), false) as usize
}

/// `None` for a nested type.
fn scalars(array: &dyn Arrow) -> Option<Box<dyn Scalars>> {
    Some(match array.data_type() {
        DataType::Utf8 => Box::new(array.as_string::<i32>().clone()),
        DataType::LargeUtf8 => Box::new(array.as_string::<i64>().clone()),
        DataType::Utf8View => Box::new(array.as_string_view().clone()),
        DataType::Binary => Box::new(array.as_binary::<i32>().clone()),
        DataType::LargeBinary => Box::new(array.as_binary::<i64>().clone()),
        DataType::BinaryView => Box::new(array.as_binary_view().clone()),
        DataType::FixedSizeBinary(width) => {
            Box::new(Packed(array.as_fixed_size_binary().values().clone(), *width as usize))
        }
        DataType::Boolean => Box::new(Packed(
            array.as_boolean().values().iter().map(u8::from).collect::<Vec<_>>(),
            1,
        )),
        other => {
            let (width, data) = (other.primitive_width()?, array.to_data());
            let bytes =
                data.buffers()[0].slice_with_length(data.offset() * width, data.len() * width);
            Box::new(Packed(bytes, width))
        }
    })
}

impl<T: ByteArrayType> Scalars for GenericByteArray<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn get(&self, at: usize) -> &[u8] {
        self.value(at).as_ref()
    }
}

impl<T: ByteViewType> Scalars for GenericByteViewArray<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn get(&self, at: usize) -> &[u8] {
        self.value(at).as_ref()
    }
}
