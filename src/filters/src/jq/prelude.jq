# Filters of jq that jaq's library lacks, has in a stricter form, or that would ask the system.
def env: $ENV;
def now: $__now;
def tostring: "\(if isnumber and fabs < 1e17 and . == floor then floor end)";
def IN(values): . as $value | any(values; . == $value);
def IN(source; values): any(source | IN(values); .);
def INDEX(rows; key): reduce rows as $row ({}; .[$row | key | tostring] = $row);
def INDEX(key): INDEX(.[]; key);
def leaf_paths: paths(scalars);
def row(separator; quoted): map(if isstring then quoted elif . == null then "" elif isarray or isobject
  then error("\(tojson) cannot be a cell") else tostring end) | join(separator);
def @csv: row(","; "\"" + (split("\"") | join("\"\"")) + "\"");
def @tsv: row("\t"; gsub("\\\\"; "\\\\") | gsub("\t"; "\\t") | gsub("\n"; "\\n") | gsub("\r"; "\\r"));
def scan($pattern; $flags): match($pattern; "g" + $flags)
  | if .captures == [] then .string else [.captures[].string] end;
def scan($pattern): scan($pattern; "");
def join($separator): reduce (.[] | if . == null then "" else tostring end) as $item
  (null; if . == null then $item else . + $separator + $item end) // "";
def from_entries: reduce .[] as $entry ({}; .[$entry
  | first((.key, .k, .name, .Name, .Key, .K | values), error("\(tojson) has no key or name")) | tostring]
  = ($entry | if has("value") then .value elif has("v") then .v else .Value end));
def with_entries(f): to_entries | map(f) | from_entries;
def _ltrimstr($text): ltrimstr($text);
def ltrimstr($text): if isstring and ($text | isstring) then _ltrimstr($text) end;
def _rtrimstr($text): rtrimstr($text);
def rtrimstr($text): if isstring and ($text | isstring) then _rtrimstr($text) end;
def _reverse: reverse;
def reverse: if . == null then [] else _reverse end;
def _indices($part): indices($part);
def indices($part): if . != null then _indices($part) end;
def index($part): indices($part)[0];
def rindex($part): indices($part)[-1];
