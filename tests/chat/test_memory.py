from bot.chat.memory import Memory


def test_forgetting_drops_a_users_entries_from_every_cache_and_whatever_has_expired():
    memory = Memory()
    caches = lasting, other, expired = memory.cache(9, 60), memory.cache(9, 60), memory.cache(9, 0)
    for cache in caches:
        cache.update({(1, "a"): "Numbat", (2, "a"): "Wombat"})
    memory.forget(1)
    assert [*lasting] == [*other] == [(2, "a")]
    assert "Wombat" not in repr(vars(expired))
