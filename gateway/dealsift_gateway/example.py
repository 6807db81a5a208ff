"""The page that the API explorers open on, and that workers warm up with."""

EXAMPLE_URL = "https://shop.example/teapot"
EXAMPLE_PAGE = """\
<html lang="en-GB">
<title>Stoneware teapot</title>
<main class="product">
  <h1>Stoneware teapot</h1>
  <img src="/teapot.jpg" alt="Stoneware teapot">
  <p class="price"><del>£32.00</del> £24.50</p>
  <p>In stock. Free delivery over £50.</p>
  <button>Add to basket</button>
</main>
</html>"""
