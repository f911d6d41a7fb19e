# shellcheck shell=bash
# Options and their values come from --help, so they are never out of date.

_molehill_cli() {
  local commands='new import info export rebuild' candidates='' prefix='' help
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
  # Bash splits --option=value into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    candidates="$commands help --help --version"
  elif [[ ${COMP_WORDS[1]} == help ]]; then
    candidates=$commands
  else
    help=$(LC_ALL=C "$1" "${COMP_WORDS[1]}" --help 2>/dev/null)
    if [[ $word == -* ]]; then
      candidates=$(grep -oE -- '^ +(-., )?--[a-z0-9-]+' <<<"$help" | grep -oE -- '--.*')
    elif [[ $option == --* ]]; then
      candidates=$(grep -F -- " $option=" <<<"$help" |
        sed -nE 's/.*: true or false$/true false/p; s/.*: (one|none, or any) of //p' | tr -d ,)
      # The last member of a list.
      prefix=${word%"${word##*,}"}
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$candidates" -- "${word#"$prefix"}")
}

complete -o default -F _molehill_cli molehill-cli
