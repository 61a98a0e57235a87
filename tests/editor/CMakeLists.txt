find_package(PkgConfig REQUIRED)
pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)
segue_test(editor SOURCES server_test.cpp LIBRARIES segue::editor PkgConfig::Httplib)

find_program(NODE node REQUIRED)
find_program(SEGUE_CHROMIUM NAMES chromium chromium-browser google-chrome
             DOC "The browser that the page is tested in")
set(modules ${PROJECT_SOURCE_DIR}/tools/editor/page/node_modules)

# page_test(NAME) runs NAME.test.ts with Node's test runner.
function(page_test name)
  add_test(NAME page.${name} COMMAND sh -c
    "\"$0\" \"$1\" --bundle --platform=node --main-fields=module,main --external:playwright-core \
       --log-level=error --outfile=$2 && \"$3\" $2"
    ${modules}/.bin/esbuild ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.ts ${name}.test.cjs ${NODE})
  set_tests_properties(page.${name} PROPERTIES ENVIRONMENT
    "NODE_PATH=${modules};SEGUE=$<TARGET_FILE:segue_command>;SEGUE_SOURCE=${PROJECT_SOURCE_DIR};CHROMIUM=${SEGUE_CHROMIUM}")
endfunction()

page_test(text)
page_test(forms)
page_test(editor)
page_test(replay)
if(TARGET blink)
  set_property(TEST page.editor APPEND PROPERTY ENVIRONMENT BLINK=$<TARGET_FILE:blink>)
endif()
set_tests_properties(page.editor page.replay PROPERTIES RESOURCE_LOCK browser)
if(NOT SEGUE_CHROMIUM)
  message(WARNING "No Chromium was found, so the browser tests are disabled")
  set_tests_properties(page.editor page.replay PROPERTIES DISABLED ON)
endif()
