# Saves each of the tutorial's fenced files under the name that the text last gave, and its
# commands as steps.sh.
BEGIN { FS = "`" }
/^```/ { file = $4 == "sh" ? "steps.sh" : $4 == "" ? "" : name; next }
file != "" { print >file }
/ as `[a-z]+\.(obj|scd)`:$/ { name = $(NF - 1) }
