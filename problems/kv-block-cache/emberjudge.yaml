difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: hits, title: {en: Blocks that are hits, zh: 命中的块数}}
  - {name: computed, title: {en: Tokens computed, zh: 需要计算的 token 数}}
  - {name: result, title: {en: Tokens computed and blocks evicted, zh: 计算的 token 数和淘汰的块数}, of: "[computed, max(0, len(cache.keys() | blocks) - capacity)]", after: computed}

mistakes:
  - name: marks_front_to_back
    hint:
      zh: "你淘汰了不该淘汰的块。同一个请求的各块中，哪一块应当最先离开缓存？"
      en: "You evict the wrong blocks. Which of a request's blocks should leave the cache first?"
    variants:
      - replace:
          "reversed(blocks)": "blocks"
      - replace:
          "reversed(blocks)": "blocks"
          "sum(block in cache for block in blocks)": "[*(block in cache for block in blocks), False].index(False)"

  - name: first_block_not_marked_last
    hint:
      zh: "文档的第 0 块被你过早地淘汰了。你的标记循环停在哪一块？"
      en: "You evict block 0 of a document too early. At which block does your marking loop stop?"
    variants:
      - replace:
          "reversed(blocks)": "blocks[:1] + blocks[:0:-1]"
      - replace:
          "reversed(blocks)": "[block for block in blocks[:1] if block not in cache] + blocks[:0:-1]"
          "cache.popitem(last=False)": "del cache[next(b for b in cache if b[0] != document or b[1] >= len(blocks))]"

  - name: hits_not_marked
    hint:
      zh: "刚刚命中过的块很快就被你淘汰了。命中之后，它的位置变了吗？"
      en: "You evict blocks soon after they were hits. Does a hit change a block's place?"
    variants:
      - replace:
          "        cache.move_to_end(block)\n": ""
      - replace:
          "        cache.move_to_end(block)\n": ""
          "cache.popitem(last=False)": "del cache[next(b for b in cache if b[0] != document or b[1] >= len(blocks))]"

  - name: evicts_own_blocks
    hint:
      zh: "缓存已满，而最旧的块恰好是当前请求要用的，这时你淘汰了谁？"
      en: "The cache is full, and its oldest block is one that this request needs. Which do you evict?"
    variants:
      - replace:
          "    evicted = 0\n": ""
          "    for block in reversed(blocks):\n": "    evicted = 0\n    for block in reversed(blocks):\n        if block not in cache and len(cache) == capacity:\n            cache.popitem(last=False)\n            evicted += 1\n"
      - replace:
          "    evicted = 0\n": ""
          "    for block in reversed(blocks):\n": "    evicted = 0\n    for block in [b for b in blocks if b not in cache]:\n        if len(cache) == capacity:\n            cache.popitem(last=False)\n            evicted += 1\n        cache[block] = None\n    for block in [b for b in reversed(blocks) if b in cache]:\n"
      - replace:
          "    evicted = 0\n": ""
          "    for block in reversed(blocks):\n": "    evicted = 0\n    for block in blocks:\n        if block not in cache and len(cache) == capacity:\n            cache.popitem(last=False)\n            evicted += 1\n        cache[block] = None\n    for block in [b for b in reversed(blocks) if b in cache]:\n"

  - name: caches_the_partial_block
    hint:
      zh: "L 不是 B 的倍数时，你的请求占了几块？"
      en: "How many blocks does your request take when B does not divide L?"
    variants:
      - replace:
          "range(length // block_size)": "range(-(-length // block_size))"
      - replace:
          "range(length // block_size)": "range(-(-length // block_size))"
          "length - hits * block_size": "max(0, length - hits * block_size)"

  - name: forgets_tokens_left_over
    hint:
      zh: "你算出的 token 数总是 B 的倍数。提示词末尾的那几个 token 呢？"
      en: "Your numbers of tokens are all multiples of B. What of the last few tokens of a prompt?"
    variants:
      - replace:
          "length - hits * block_size": "(len(blocks) - hits) * block_size"

  - name: wrong_bound_for_refusal
    hint:
      zh: "你拒绝了一个放得下的请求。拒绝的条件究竟是什么？"
      en: "You refuse a request that fits. What exactly is the condition for refusing?"
    variants:
      - replace:
          "len(blocks) > capacity": "len(blocks) >= capacity"
      - replace:
          "len(blocks) > capacity": "length > capacity * block_size"

  - name: refused_request_marks
    hint:
      zh: "输出 -1 之后，你的缓存还和之前完全一样吗？"
      en: "After you print -1, is your cache just as it was before?"
    variants:
      - replace:
          "        print(-1)": "        for block in reversed(blocks):\n            if block in cache:\n                cache.move_to_end(block)\n        print(-1)"
      - replace:
          "        print(-1)": "        for block in blocks:\n            if block in cache:\n                cache.move_to_end(block)\n        print(-1)"

  - name: marks_the_whole_document
    hint:
      zh: "一个请求只用到文档的开头时，这个文档更靠后的块算不算刚被使用？"
      en: "When a request uses only the start of a document, have its later blocks just been used?"
    variants:
      - replace:
          "    for block in reversed(blocks):": "    end = len(blocks)\n    while (document, end) in cache:\n        end += 1\n    for block in [(document, index) for index in reversed(range(end))]:"

  - name: evictions_add_up
    hint:
      zh: "你的第二列只增不减。它应当统计哪些淘汰？"
      en: "Your second column only ever grows. Which evictions should it count?"
    variants:
      - replace:
          "    evicted = 0\n": ""
          "for _ in range(n):": "evicted = 0\nfor _ in range(n):"
