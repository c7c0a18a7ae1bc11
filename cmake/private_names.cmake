# Finds and renames the names that a C file keeps to itself, so that many files can be joined into one. It relies on
# clang-format's layout, in which only declarations at file scope start in the first column.

set(identifier "[A-Za-z_][A-Za-z0-9_]*")
set(comment "/\\*[^*]*\\*+([^*/][^*]*\\*+)*/")

# CMake's lists give a meaning to these four characters, so control characters stand in for them.
string(ASCII 1 semicolon)
string(ASCII 2 open_bracket)
string(ASCII 3 close_bracket)
string(ASCII 4 backslash)

# A list that joins back into the text. Comments, literals and members (`.name`, `->name`) are single items.
function(split_tokens text result)
    string(REPLACE ";" ${semicolon} text "${text}")
    string(REPLACE "[" ${open_bracket} text "${text}")
    string(REPLACE "]" ${close_bracket} text "${text}")
    string(REPLACE "\\" ${backslash} text "${text}")
    set(literal "\"[^\"${backslash}]*(${backslash}.[^\"${backslash}]*)*\"|'${backslash}?.[^']*'")
    string(REGEX MATCHALL "${comment}|//[^\n]*|${literal}|(\\.|->)?[A-Za-z0-9_]+| +|." tokens "${text}")
    set(${result} "${tokens}" PARENT_SCOPE)
endfunction()

function(join_tokens tokens result)
    list(JOIN tokens "" text)
    string(REPLACE ${semicolon} ";" text "${text}")
    string(REPLACE ${open_bracket} "[" text "${text}")
    string(REPLACE ${close_bracket} "]" text "${text}")
    string(REPLACE ${backslash} "\\" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

# The macros that are still defined at the end of the text.
function(find_macros text result)
    string(REGEX MATCHALL "\n#define ${identifier}" defined "\n${text}")
    string(REGEX MATCHALL "\n#undef ${identifier}" undefined "\n${text}")
    list(TRANSFORM defined REPLACE ".* " "")
    list(TRANSFORM undefined REPLACE ".* " "")
    list(REMOVE_ITEM defined ${undefined})
    set(${result} "${defined}" PARENT_SCOPE)
endfunction()

# Its macros, statics, types and enumerators.
function(find_private_names text result)
    find_macros("${text}" macros)
    split_tokens("\n${text}" tokens)
    list(FILTER tokens EXCLUDE REGEX "^(/[*/]|[\"'])")
    list(JOIN tokens "" code)
    set(after_name "=({${open_bracket}${semicolon}")
    string(REGEX MATCHALL "\n(static|typedef) [^${after_name}]*(\\(\\*${identifier})?|\n} ${identifier}" names "${code}")
    string(REGEX MATCHALL "enum[ a-z0-9_]*{[^}]*" enumerations "${code}")
    string(REGEX MATCHALL "[{,][ \n]*${identifier}" enumerators "${enumerations}")
    list(APPEND names ${enumerators})
    list(TRANSFORM names REPLACE ".*[^A-Za-z0-9_](${identifier})[ \n]*$" "\\1")
    list(FILTER names EXCLUDE REGEX "^(struct|union|enum)$")
    list(APPEND names ${macros})
    list(REMOVE_DUPLICATES names)
    set(${result} "${names}" PARENT_SCOPE)
endfunction()

function(append_to_names text names suffix result)
    split_tokens("${text}" tokens)
    foreach(name ${names})
        list(TRANSFORM tokens APPEND ${suffix} REGEX "^${name}$")
    endforeach()
    join_tokens("${tokens}" text)
    set(${result} "${text}" PARENT_SCOPE)
endfunction()
