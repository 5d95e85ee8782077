#include "document/name_table.h"

#include <exception>
#include <tsl/robin_map.h>
#include <utility>

namespace {

// In halves, so that a bucket needs no padding.
using Key = std::pair<uint32_t, uint32_t>;

Key key_of(uint64_t hash) {
    const uint64_t mixed = hash * 0x9E3779B97F4A7C15ULL;
    return {static_cast<uint32_t>(mixed >> 32), static_cast<uint32_t>(mixed)};
}

struct HighHalf {
    size_t operator()(Key key) const {
        return key.first;
    }
};

} // namespace

struct name_table {
    tsl::robin_map<Key, uint32_t, HighHalf> numbers;
};

name_table *name_table_create(void) try {
    auto *table = new name_table;
    table->numbers.max_load_factor(0.75F);
    return table;
} catch (const std::exception &) {
    return nullptr;
}

void name_table_destroy(name_table *table) {
    delete table;
}

uint32_t *name_table_find(name_table *table, uint64_t hash) {
    auto found = table->numbers.find(key_of(hash));
    return found == table->numbers.end() ? nullptr : &found.value();
}

uint32_t *name_table_enter(name_table *table, uint64_t hash, uint32_t number) try {
    return &table->numbers.try_emplace(key_of(hash), number).first.value();
} catch (const std::exception &) {
    return nullptr;
}
