difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: leaves, title: {en: The leaf reached in each tree, zh: 在每棵树中到达的叶子}}
  - {name: votes, title: {en: Each class's votes, zh: 各类别的票数}}
  - {name: answer, title: {en: Prediction and votes, zh: 预测的类别和票数}, of: "[prediction, *votes]", after: prediction}

mistakes:
  - name: equal_goes_right
    hint:
      zh: "特征恰好等于阈值时，样本走向哪一边？"
      en: "Which way does a sample go when its feature equals the threshold?"
    variants:
      - replace:
          "<= float": "< float"

  - name: not_compared_as_reals
    hint:
      zh: "有的样本走错了方向。你比较的是什么类型的值？试试 9.5 和 10、0.5 和 0.75。"
      en: "Some samples go the wrong way. Of what type are the values that you compare? Try 9.5 with 10, and 0.5 with 0.75."
    variants:
      - replace:
          "list(map(float, input().split()))": "input().split()"
          "float(threshold)": "threshold"
      - replace:
          "float(threshold)": "int(float(threshold))"
      - replace:
          "float(threshold)": "int(threshold)"

  - name: features_from_one
    hint:
      zh: "有多个特征时你会出错。f = 0 指的是哪一个？"
      en: "You go wrong when there are several features. Which does f = 0 mean?"
    variants:
      - replace:
          "int(feature)": "int(feature) - 1"

  - name: assumes_node_order
    hint:
      zh: "有的样本走到了别的叶子。左孩子的编号一定比右孩子小吗？"
      en: "Some samples reach another leaf. Is the left child's number always the lower?"
    variants:
      - replace:
          "        goes_left =": "        left, right = sorted([left, right], key=int)\n        goes_left ="

  - name: assumes_children_come_later
    hint:
      zh: "有的样本没能走到正确的叶子。孩子一定排在父节点之后吗？"
      en: "Some samples do not reach their leaf. Does a child always come after its parent?"
    variants:
      - replace:
          "    node = tree[0]": "    rest = enumerate(tree)\n    node = next(rest)[1]"
          "node = tree[int(left if goes_left else right)]": "node = next((each for i, each in rest if i == int(left if goes_left else right)), [\"L\", 1])"

  - name: soft_voting
    hint:
      zh: "你选的不是得票最多的类别。一个很大或很纯的叶子，应当有更大的发言权吗？"
      en: "You do not choose the class with the most votes. Should a large or pure leaf have more say?"
    variants:
      - replace:
          "first_greatest(votes)": "first_greatest([sum(leaf[c] / sum(leaf) for leaf in leaves) for c in range(classes)])"
      - replace:
          "first_greatest(votes)": "first_greatest([sum(leaf[c] for leaf in leaves) for c in range(classes)])"
      - replace:
          "choices.count(c)": "sum(leaf[c] for leaf in leaves)"

  - name: tie_in_leaf
    hint:
      zh: "叶子上有两个类别的样本一样多时，这棵树投给谁？"
      en: "When two classes have equally many samples in a leaf, which gets the tree's vote?"
    variants:
      - replace:
          "first_greatest(leaf)": "classes - 1 - first_greatest(leaf[::-1])"
      - replace:
          "numbers.index(max(numbers))": "classes - 1 - numbers[::-1].index(max(numbers))"

  - name: tie_in_votes
    hint:
      zh: "票数是对的。两个类别票数相同时，你选了哪一个？"
      en: "The votes are right. Which of two classes with equal votes do you choose?"
    variants:
      - replace:
          "first_greatest(votes)": "max(choices, key=choices.count)"
      - replace:
          "first_greatest(votes)": "classes - 1 - first_greatest(votes[::-1])"

  - name: votes_carry_over
    hint:
      zh: "第一个样本是对的。之后每一行的票数加起来是多少？"
      en: "The first sample is right. What do the votes of each later line add up to?"
    variants:
      - replace:
          "for _ in range(m):": "choices = []\nfor _ in range(m):"
          "choices = [first": "choices += [first"

  - name: counts_compared_as_text
    hint:
      zh: "叶子上的样本数是 9 和 10 时，你认为哪个更大？"
      en: "When a leaf's numbers are 9 and 10, which do you take for the greater?"
    variants:
      - replace:
          "list(map(int, node[1:]))": "node[1:]"
