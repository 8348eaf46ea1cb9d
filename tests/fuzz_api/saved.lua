-- A top level that runs again whenever the test saves this file.

require("calls").some(30)
