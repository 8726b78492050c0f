# The tests that are written in Python, which need the packages of requirements.txt.
set(pytest ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider)
add_test(NAME python COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/python)
add_test(NAME python_types COMMAND ${Python_EXECUTABLE} -m mypy -p bakis
                                   --config-file ${PROJECT_SOURCE_DIR}/pyproject.toml
         WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/python)
add_test(NAME docs COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/usage/test_docs.py)
add_test(NAME install COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/usage/test_install.py)
set_tests_properties(python docs install PROPERTIES ENVIRONMENT
                     "BAKIS_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python")
