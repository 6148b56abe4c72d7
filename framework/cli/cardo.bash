# shellcheck shell=bash
# Completion for Bash. Where no word of Cardo's fits, Bash offers file names.
_cardo() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do
    [[ -n $word && $word == "$2"* ]] && COMPREPLY+=("$word")
  done < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null)
  return 0
}
complete -o default -F _cardo cardo
