# cmake -DGIT=PROGRAM -DSOURCE=FOLDER -DFILE=FILE -P Commit.cmake writes the commit of a checkout, with "-dirty" after
# it if a tracked file differs. The file is left empty for a source tree that is not a checkout.
set(commit "")
if(GIT AND EXISTS ${SOURCE}/.git)
  execute_process(COMMAND ${GIT} describe --always --dirty --abbrev=40 --exclude=*
    WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE commit ERROR_QUIET)
endif()
file(CONFIGURE OUTPUT ${FILE} CONTENT "${commit}")
