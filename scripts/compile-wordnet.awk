# For compile-wordnet. The formats of its input are in wndb(5WN) and cntlist(5WN).
BEGIN {
  most_senses = 6
  split("n v a r a", part_of_key)
}

function hex(digits,    value, i) {
  for (i = 1; i <= length(digits); i++)
    value = 16 * value + index("0123456789abcdef", substr(digits, i, 1)) - 1
  return value
}

function sense_id(part, offset,    key) {
  key = (part == "s" ? "a" : part) offset
  if (!(key in ids)) ids[key] = sprintf("%x", ++last_id)
  return ids[key]
}

function is_plain(word) { return word ~ /^[a-z]+(_[a-z]+)?(_[a-z]+)?$/ }

function add(list, item) {
  return index(" " list " ", " " item " ") ? list : list (list == "" ? "" : " ") item
}

/^  / { next }

FILENAME == "cntlist.rev" {
  split($1, key, /[%:]/)
  uses[key[1] "\t" part_of_key[key[2]]] += $3
  next
}

FILENAME ~ /exc$/ {
  if (is_plain($1) && $1 != $2) print $1 "\t=\t" substr(FILENAME, 1, 1) "\t" $2
  next
}

FILENAME ~ /^index/ {
  if (!is_plain($1)) next
  for (i = 1; i <= $3 && i <= most_senses; i++)
    senses[$1 "\t" $2] = add(senses[$1 "\t" $2], sense_id($2, $(NF - $3 + i)))
  next
}

{
  id = sense_id($3, $1)
  part[id] = $3 == "s" ? "a" : $3
  topic[id] = $2 + 0
  count = hex($4)
  for (i = 1; i <= count; i++) {
    word = $(3 + 2 * i)
    sub(/\(.*/, "", word)
    if (i == 1 && word ~ /^[A-Z][a-z]/) proper[id] = 1
    member[id, i] = word = tolower(word)
    if (is_plain(word)) words[id] = add(words[id], word)
  }
  for (at = 6 + 2 * count; at < 6 + 2 * count + 4 * $(5 + 2 * count); at += 4) {
    if ($at == "@" && !(id in parent)) parent[id] = sense_id($(at + 2), $(at + 1))
    if ($at == "+" || $at == "\\" || ($at == "=" && part[id] == "a"))
      links[++link_count] = id " " sense_id($(at + 2), $(at + 1)) " " $(at + 3)
  }
}

END {
  for (i = 1; i <= link_count; i++) {
    split(links[i], link)
    from = hex(substr(link[3], 1, 2))
    to = hex(substr(link[3], 3))
    entry = member[link[1], from ? from : 1] "\t" part[link[1]]
    word = member[link[2], to ? to : 1]
    if (is_plain(word) && word != member[link[1], from]) kin[entry] = add(kin[entry], word)
  }
  for (entry in senses) {
    count = split(senses[entry], own)
    kept = ""
    for (i = 1; i <= count; i++) {
      # A phrase is only of use as another word for something.
      if (!(own[i] in proper) && (entry !~ /_/ || words[own[i]] ~ / /)) kept = add(kept, own[i])
    }
    if (kept == "" && entry ~ /_/) continue
    print entry "\t" (uses[entry] + 0) "\t" kept "\t" kin[entry]
  }
  for (id in words) {
    if (!(id in proper)) print "#" id "\t" topic[id] "\t" parent[id] "\t" words[id]
  }
}
