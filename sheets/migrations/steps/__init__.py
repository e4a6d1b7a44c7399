"""The data steps of the migrations. They use none of today's code, which will move on."""
