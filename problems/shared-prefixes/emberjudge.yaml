difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: count, title: {en: Entries reused or freed, zh: 复用或释放的项数}}
  - {name: report, title: {en: "Entries reused or freed, and entries held", zh: 复用或释放的项数和缓存项总数}}

mistakes:
  - name: reuses_freed_entries
    hint:
      zh: "有请求结束之后，你复用得太多了。树里还留着的节点，一定还有缓存项吗？"
      en: "After a request ends, you reuse too much. Does every node left in your tree still have an entry?"
    variants:
      - replace:
          "        path = paths[request].copy()": "        known = len(users)\n        path = paths[request].copy()"
          "users[node] > 0": "node < known"
      - replace:
          "        path = paths[request].copy()": "        known = len(users)\n        path = paths[request].copy()"
          "        count = sum(users[node] > 0 for node in path)": "        count = sum(node < known for node in path)\n        held += count - sum(users[node] > 0 for node in path)"

  - name: assumes_parent_is_cached
    hint:
      zh: "请求 j 已经结束时，它的提示词还有多少留在缓存里？"
      en: "If request j has ended, how much of its prompt is still in the cache?"
    variants:
      - replace:
          "sum(users[node] > 0 for node in path)": "max(len(paths[request]), sum(users[node] > 0 for node in path))"

  - name: shares_only_with_parent
    hint:
      zh: "你复用得太少了。新请求只能和请求 j 共用缓存项吗？"
      en: "You reuse too little. Is request j the only one with which a new request can share?"
    variants:
      - replace:
          "sum(users[node] > 0 for node in path)": "len(paths[request])"
      - replace:
          "sum(users[node] > 0 for node in path)": "sum(users[node] > 0 for node in paths[request])"

  - name: changes_the_earlier_prompt
    hint:
      zh: "新请求开始之后，请求 j 的提示词还是原来的样子吗？"
      en: "After a new request starts, is the prompt of request j still what it was?"
    variants:
      - replace:
          "paths[request].copy()": "paths[request] if request else []"
      - replace:
          "paths[request].copy()": "paths[request]"

  - name: inherits_only_new_tokens
    hint:
      zh: "请求 j 自己也是接在别的请求后面的，这时你拼出的提示词完整吗？"
      en: "When request j itself continues another, is the prompt that you put together whole?"
    variants:
      - replace:
          "held = 0": "held, own = 0, [[]]"
          "paths[request].copy()": "[]\n        own.append(rest[1:])"
          "for token in rest[1:]:": "for token in own[request] + rest[1:]:"

  - name: forgets_ended_prompts
    hint:
      zh: "新请求接在一个已经结束的请求后面时，它的提示词是什么？"
      en: "What is the prompt of a request that continues one that has ended?"
    variants:
      - replace:
          "        held -= count": "        held -= count\n        paths[request] = []"

  - name: frees_shared_entries
    hint:
      zh: "你释放得太多了。还有别的请求在用这些缓存项吗？"
      en: "You free too much. Is another request still using those entries?"
    variants:
      - replace:
          "users[node] += 1": "users[node] = 1"
      - replace:
          "users[node] -= 1": "users[node] = 0"
      - replace:
          "        for node in path:\n            users[node] += 1": "        for node in path if count < len(path) else []:\n            users[node] += 1"

  - name: shares_by_position
    hint:
      zh: "两个提示词开头不同，后面某个位置的 token 却相同，它们能共用这一项吗？"
      en: "Two prompts begin differently, but have the same token further on. Can they share its entry?"
    variants:
      - replace:
          "path[-1] if path else 0": "len(path)"

  - name: shares_by_token
    hint:
      zh: "同一个 token 出现在不同的前缀之后，是一项还是两项？你的每个节点都有自己的孩子吗？"
      en: "The same token follows two different prefixes. Is that one entry or two? Has each of your nodes its own children?"
    variants:
      - replace:
          "path[-1] if path else 0": "0"
          "sum(users[node] > 0 for node in path)": "len(path) - sum(users[node] == 0 for node in set(path))"
          "users[node] == 0 for node in paths[request]": "users[node] == 0 for node in set(paths[request])"

  - name: joins_the_digits
    hint:
      zh: "token 有多位数时你会出错。看看样例 2 中的请求 1 和请求 3。"
      en: "You go wrong when tokens have several digits. Look at requests 1 and 3 of sample 2."
    variants:
      - replace:
          "for token in rest[1:]:": "for token in \"\".join(map(str, rest[1:])):"
      - replace:
          "held = 0": "held, texts = 0, {0: \"\"}"
          "def child(node, token):": "def child(node, token):\n    node, token = 0, texts[node] + str(token)\n    texts.setdefault(children.get((node, token), len(users)), token)"

  - name: numbers_by_event
    hint:
      zh: "在一个结束事件之后开始的请求，编号是多少？"
      en: "What is the number of a request that starts after an end?"
    variants:
      - replace:
          "        held -= count": "        held -= count\n        paths.append([])"
