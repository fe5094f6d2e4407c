#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

using Tokens = vector<string>;
using Pair = pair<string, string>;

Tokens readWord() {
    string word;
    cin >> word;
    Tokens out;
    for (char c : word) out.push_back(string(1, c));
    return out;
}

void join(Tokens& t, const Pair& rule) {
    for (size_t i = 0; i + 1 < t.size(); i++)
        if (t[i] == rule.first && t[i + 1] == rule.second) t[i] += t[i + 1], t.erase(t.begin() + i + 1);
}

int main() {
    int n, m, q;
    cin >> n >> m >> q;
    vector<pair<Tokens, int>> words(n);
    for (auto& [word, times] : words) word = readWord(), cin >> times;
    vector<pair<Pair, int>> rules;
    while (m--) {
        map<Pair, int> counts;
        for (auto& [word, times] : words)
            for (size_t i = 0; i + 1 < word.size(); i++) counts[{word[i], word[i + 1]}] += times;
        if (counts.empty()) break;
        pair<Pair, int> best;
        for (auto& entry : counts)
            if (entry.second > best.second) best = entry;
        rules.push_back(best);
        for (auto& word : words) join(word.first, best.first);
    }
    cout << rules.size() << "\n";
    for (auto& [rule, times] : rules) cout << rule.first << " " << rule.second << " " << times << "\n";
    while (q--) {
        Tokens word = readWord();
        for (auto& rule : rules) join(word, rule.first);
        for (auto& token : word) cout << token << " ";
        cout << "\n";
    }
}
