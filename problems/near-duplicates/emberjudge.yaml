difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: count, title: {en: Number of clusters, zh: 簇的个数}}
  - {name: ordered, title: {en: Kept document and size of each cluster, zh: 各簇保留的文档和簇的大小}}

mistakes:
  - name: band_number_ignored
    hint:
      zh: "你合并得太多了。一篇文档的第 0 段可以和另一篇的第 1 段比较吗？"
      en: "You merge too much. May band 0 of one document be compared with band 1 of another?"
    variants:
      - replace: {"(j, band), i": "band, i"}

  - name: band_key_ambiguous
    hint:
      zh: "你把不同的段当成了相同的。你的键分得清 (1, 23)、(12, 3) 和 (23, 1) 吗？"
      en: "You take different bands to be equal. Does your key tell (1, 23), (12, 3) and (23, 1) apart?"
    variants:
      - replace: {"(j, band), i": "(j, ''.join(map(str, band))), i"}
      - replace: {"(j, band), i": "(j, tuple(sorted(band))), i"}

  - name: bands_cut_wrongly
    hint:
      zh: "你切出的段不对。b = 2、r = 2 时，第 1 段是一行中的哪几个数？"
      en: "Your bands are cut wrongly. With b = 2 and r = 2, which numbers of a line are band 1?"
    variants:
      - replace: {"j * r : (j + 1) * r": "j::b"}
      - replace: {"j * r : (j + 1) * r": "j : j + r"}
      - replace: {"documents[i][1:]": "documents[i]"}

  - name: joins_only_one_cluster
    hint:
      zh: "你的簇太多了。一篇文档同时与两个已有的簇匹配时，会发生什么？"
      en: "You have too many clusters. What happens when a document matches two that you already have?"
    variants:
      - replace: {"        parent[find(i)] = find(other)": "        if parent[i] == i:\n            parent[i] = find(other)"}

  - name: joins_without_roots
    hint:
      zh: "有些已经合并的文档又分开了。合并时，你改的是谁的父节点？"
      en: "Some documents that were joined come apart again. Whose parent do you change when you join two?"
    variants:
      - replace: {"        parent[find(i)] = find(other)": "        if find(i) != find(other):\n            parent[i] = find(other)"}

  - name: parent_taken_for_root
    hint:
      zh: "一个簇被你拆成了几个。全部合并完之后，每篇文档的父节点都是根吗？"
      en: "You split a cluster into several. After the last join, is every document's parent a root?"
    variants:
      - replace: {"members.setdefault(find(i), [])": "members.setdefault(parent[i], [])"}
      - replace: {"members.setdefault(find(i), [])": "members.setdefault(parent[i], [])", "        parent[i] = parent[parent[i]]\n": ""}

  - name: keeps_wrong_document
    hint:
      zh: "各簇的大小是对的。每个簇应当保留哪一篇文档？"
      en: "The sizes are right. Which document should each cluster keep?"
    variants:
      - replace: {"max(group, key=lambda i: documents[i][0])": "group[0]"}
      - replace: {"max(group, key=lambda i: documents[i][0])": "find(group[0])"}

  - name: tie_to_highest_number
    hint:
      zh: "质量分相同时，你保留了哪一篇？"
      en: "Which document do you keep when the qualities tie?"
    variants:
      - replace: {"max(group, key": "max(group[::-1], key"}

  - name: clusters_misordered
    hint:
      zh: "每一行都对，顺序不对。先按什么排序？相同时再按什么？"
      en: "Each line is right, but not their order. What is compared first, and what next?"
    variants:
      - replace: {"(-cluster[1], cluster[0])": "-cluster[1]"}
      - replace: {"(-cluster[1], cluster[0])": "(-cluster[1], -cluster[0])"}
      - replace: {"(-cluster[1], cluster[0])": "cluster[0]"}

  - name: lone_documents_dropped
    hint:
      zh: "你的簇太少了。不与任何文档匹配的文档去了哪里？"
      en: "You have too few clusters. What becomes of a document that matches no other?"
    variants:
      - replace: {"count = len(members)": "members = {root: group for root, group in members.items() if len(group) > 1}\ncount = len(members)"}
